#include "app/editor/manual_window.h"

#include "widgets/theme/theme.h"

#include <QDesktopServices>
#include <QDialog>
#include <QRegularExpression>
#include <QTextBlock>
#include <QTextBrowser>
#include <QToolBar>
#include <QVBoxLayout>

namespace waywright {
namespace {

constexpr int widthOfPictures = 760;

class ManualBrowser final : public QTextBrowser {
public:
    ManualBrowser() { setOpenExternalLinks(true); }

    QVariant loadResource(int type, const QUrl& name) override
    {
        const QVariant resource = QTextBrowser::loadResource(type, name);
        const QImage picture =
            type == QTextDocument::ImageResource ? QImage::fromData(resource.toByteArray()) : QImage();
        return picture.width() > widthOfPictures
                   ? picture.scaledToWidth(widthOfPictures, Qt::SmoothTransformation)
                   : resource;
    }

protected:
    void doSetSource(const QUrl& name, QTextDocument::ResourceType type) override
    {
        QTextBrowser::doSetSource(name, type);
        for (QTextBlock block = document()->begin().next(); block.isValid(); block = block.next()) {
            if (QTextBlockFormat format = block.blockFormat(); format.headingLevel() > 0) {
                format.setTopMargin(24);
                format.setBottomMargin(6);
                QTextCursor(block).setBlockFormat(format);
            }
        }
        // Qt makes no anchors of Markdown's headings.
        static const QRegularExpression punctuation(R"([^\w -])");
        for (QTextBlock block = document()->begin(); name.hasFragment() && block.isValid();
             block = block.next()) {
            if (block.blockFormat().headingLevel() > 0 &&
                block.text().toLower().remove(punctuation).replace(' ', '-') == name.fragment()) {
                moveCursor(QTextCursor::End);
                setTextCursor(QTextCursor(block));
            }
        }
    }
};

QDialog* makeManualWindow(QWidget& editor)
{
    auto* window = new QDialog(&editor);
    window->setObjectName("manual");
    window->setWindowTitle("Waywright Manual");
    window->resize(widthOfPictures + 70, std::min(editor.height() - 40, 860));
    auto* browser = new ManualBrowser;
    browser->document()->setDocumentMargin(20);
    auto* bar = new QToolBar;
    bar->addAction("Back", browser, &QTextBrowser::backward);
    bar->addAction("Contents", browser, [browser] { browser->setSource(QUrl("qrc:/README.md#manual")); });
    bar->addAction("Close", window, &QDialog::close);
    auto* layout = new QVBoxLayout(window);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(bar);
    layout->addWidget(browser);
    return window;
}

} // namespace

void showManual(QWidget& editor, const QString& page)
{
    auto* window = editor.findChild<QDialog*>("manual");
    window = window != nullptr ? window : makeManualWindow(editor);
    window->show();
    window->raise();
    window->activateWindow();
    window->findChild<QTextBrowser*>()->setSource(QUrl("qrc:/docs/" + page));
}

} // namespace waywright
