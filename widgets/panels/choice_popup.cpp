#include "widgets/panels/choice_popup.h"

#include "widgets/theme/theme.h"

#include <QCoreApplication>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QScreen>
#include <QVBoxLayout>

namespace waywright {
namespace {

class ChoicePopup final : public QFrame {
public:
    ChoicePopup(Choices choices, std::function<void(const std::string&)> choose, QWidget* parent)
        : QFrame(parent, Qt::Popup), m_choices(std::move(choices)), m_choose(std::move(choose)),
          m_search(new QLineEdit), m_list(new QListWidget), m_explanation(makeLabel({}, "quiet"))
    {
        setAttribute(Qt::WA_DeleteOnClose);
        setFrameShape(QFrame::StyledPanel);
        setProperty("role", "popup");
        m_search->setPlaceholderText("Search");
        m_list->setFocusPolicy(Qt::NoFocus);
        m_list->setMouseTracking(true);
        m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        m_explanation->setWordWrap(true);
        m_explanation->setAlignment(Qt::AlignTop);
        m_explanation->setFixedHeight(3 * fontMetrics().lineSpacing());
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins(6, 6, 6, 6);
        for (QWidget* part : std::initializer_list<QWidget*>{m_search, m_list, m_explanation})
            layout->addWidget(part);
        resize(290, 110 + static_cast<int>(std::clamp<std::size_t>(m_choices.size(), 3, 16)) *
                              (fontMetrics().height() + 2));

        connect(m_search, &QLineEdit::textChanged, this, &ChoicePopup::narrow);
        connect(m_search, &QLineEdit::returnPressed, this, &ChoicePopup::finish);
        connect(m_list, &QListWidget::itemClicked, this, &ChoicePopup::finish);
        connect(m_list, &QListWidget::itemEntered, m_list,
                qOverload<QListWidgetItem*>(&QListWidget::setCurrentItem));
        connect(m_list, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem* item) {
            m_explanation->setText(item != nullptr ? item->data(Qt::UserRole).toString()
                                                   : "Nothing matches.");
        });
        narrow({});
        m_search->setFocus();
    }

protected:
    void keyPressEvent(QKeyEvent* event) override
    {
        if (event->key() == Qt::Key_Up || event->key() == Qt::Key_Down)
            m_list->setCurrentRow(std::max(
                std::min(m_list->currentRow() + (event->key() == Qt::Key_Up ? -1 : 1), m_list->count() - 1),
                0));
        else
            QFrame::keyPressEvent(event);
    }

private:
    void narrow(const QString& sought)
    {
        const auto rankOf = [&](const std::pair<QString, QString>& choice) {
            if (choice.first.section(' ', 0, 0).compare(sought, Qt::CaseInsensitive) == 0)
                return 0;
            if (choice.first.contains(sought, Qt::CaseInsensitive))
                return choice.first.startsWith(sought, Qt::CaseInsensitive) ? 1 : 2;
            return choice.second.contains(sought, Qt::CaseInsensitive) ? 3 : -1;
        };
        m_list->clear();
        for (int rank = 0; rank < 4; ++rank) {
            for (const auto& choice : m_choices) {
                if (rankOf(choice) == rank)
                    (new QListWidgetItem(choice.first, m_list))->setData(Qt::UserRole, choice.second);
            }
        }
        m_list->setCurrentRow(0);
    }

    void finish()
    {
        if (m_list->currentItem() == nullptr)
            return;
        close();
        m_choose(m_list->currentItem()->text().toStdString());
    }

    Choices m_choices;
    std::function<void(const std::string&)> m_choose;
    QLineEdit* m_search;
    QListWidget* m_list;
    QLabel* m_explanation;
};

} // namespace

void popUpChoices(const QPoint& globalPosition, const Choices& choices,
                  const std::function<void(const std::string&)>& choose, QWidget* parent, int width)
{
    auto* popup = new ChoicePopup(choices, choose, parent);
    popup->resize(width, popup->height());
    const QRect screen = parent->screen()->availableGeometry();
    popup->move(std::min(globalPosition.x(), screen.right() - popup->width()),
                std::min(globalPosition.y(), screen.bottom() - popup->height()));
    popup->show();
}

} // namespace waywright
