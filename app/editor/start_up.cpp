#include "app/editor/start_up.h"

#include "core/storage/folders/file_transaction.h"
#include "widgets/theme/theme.h"

#include <QAbstractSpinBox>
#include <QApplication>
#include <QDirIterator>
#include <QKeyEvent>
#include <QLineEdit>
#include <QSettings>
#include <QStandardPaths>

namespace waywright {
namespace {

/// A text field claims Ctrl+Z even with nothing of its own to undo. Then it should undo the project.
class UndoKeyFilter final : public QObject {
public:
    using QObject::QObject;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override
    {
        if (event->type() != QEvent::ShortcutOverride)
            return false;
        const auto* key = static_cast<QKeyEvent*>(event);
        const auto* line = qobject_cast<QAbstractSpinBox*>(watched) != nullptr
                               ? watched->findChild<QLineEdit*>()
                               : qobject_cast<QLineEdit*>(watched);
        return line != nullptr && !line->isModified() &&
               (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo));
    }
};

} // namespace

void prepareApplication()
{
    QApplication::setOrganizationName("Waywright");
    QApplication::setApplicationName("Waywright");
    QApplication::setApplicationVersion(WAYWRIGHT_VERSION);
    QApplication::setWindowIcon(themedIcon("waywright"));
    // The map is a native window. Without this its neighbours become native too, and flicker.
    QApplication::setAttribute(Qt::AA_DontCreateNativeWidgetSiblings);
    qApp->installEventFilter(new UndoKeyFilter(qApp));
    applyTheme(prefersDarkTheme());
}

bool prefersDarkTheme()
{
    return QSettings().value("theme").toString() != "light";
}

void chooseTheme(bool isDark)
{
    QSettings().setValue("theme", isDark ? "dark" : "light");
    applyTheme(isDark);
}

Result<Path> copySample(const QString& name)
{
    const QDir sample(":/samples/" + name);
    FileChanges changes;
    for (QDirIterator files(sample.path(), QDir::Files, QDirIterator::Subdirectories); files.hasNext();) {
        if (QFile file(files.next()); file.open(QIODevice::ReadOnly))
            changes.written[sample.relativeFilePath(file.fileName()).toStdString()] =
                file.readAll().toStdString();
    }
    if (changes.written.empty())
        return failure({}, "this build has no sample '" + name.toStdString() + "'");
    const Path data = pathOf(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation).toStdString());
    Path folder = data / name.toStdString();
    for (int number = 2; isFolder(folder); ++number)
        folder = data / (name.toStdString() + "_" + std::to_string(number));
    return commitChanges(folder, changes).map([&] { return folder; });
}

} // namespace waywright
