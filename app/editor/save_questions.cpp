#include "app/editor/save_questions.h"

#include "core/base/named.h"
#include "core/project/autosave.h"
#include "widgets/theme/theme.h"

#include <QDateTime>
#include <QDir>
#include <QMessageBox>
#include <QPushButton>

namespace waywright {

namespace {

struct SaveAnswer {
    QString text;
    QMessageBox::ButtonRole role;
};

/// The place of the answer that is chosen. Escape gives the last, and Enter the one at `usual`.
int askOneOf(QWidget* parent, const QString& title, const QStringList& paragraphs,
             const std::vector<SaveAnswer>& answers, int usual)
{
    QMessageBox box(QMessageBox::Warning, title, paragraphs.join("\n\n"), QMessageBox::NoButton, parent);
    box.setTextFormat(Qt::PlainText);
    QList<QPushButton*> buttons;
    for (const SaveAnswer& answer : answers)
        buttons.append(box.addButton(answer.text, answer.role));
    box.setDefaultButton(buttons[usual]);
    box.setEscapeButton(buttons.last());
    box.exec();
    const auto chosen = buttons.indexOf(qobject_cast<QPushButton*>(box.clickedButton()));
    return static_cast<int>(chosen < 0 ? buttons.size() - 1 : chosen);
}

QString asShortList(const std::vector<std::string>& items)
{
    const std::size_t mostListed = items.size() == 7 ? 7 : 6; // "and 1 more" would take the line of the name.
    QStringList lines;
    for (const std::string& item : std::span(items).first(std::min(items.size(), mostListed)))
        lines.append("• " + qt(item));
    if (items.size() > mostListed)
        lines.append(QString("and %1 more").arg(items.size() - mostListed));
    return lines.join('\n');
}

} // namespace

AutosaveChoice askAboutAutosave(const AutosaveNote& note, QWidget* parent)
{
    const QString time = QLocale().toString(
        QDateTime::fromString(qt(note.time), Qt::ISODateWithMs).toLocalTime(), "d MMMM yyyy, HH:mm");
    const QString place = note.project.empty()
                              ? QString("The project had never been saved.")
                              : "In " + QDir::toNativeSeparators(QDir::cleanPath(qt(note.project))) + ":\n" +
                                    asShortList(keysOf(note.edited));
    return static_cast<AutosaveChoice>(
        askOneOf(parent, "Unsaved Work Found",
                 {QString("Waywright stopped while %1 had unsaved edits. They were autosaved on %2.")
                      .arg(note.name.empty() ? "a project" : qt(note.name), time),
                  place.trimmed(),
                  "Restoring changes no file until you save. If you decide later, they wait under File > "
                  "Recover Unsaved Work."},
                 {{"&Restore", QMessageBox::AcceptRole},
                  {"&Discard", QMessageBox::DestructiveRole},
                  {"&Later", QMessageBox::RejectRole}},
                 0));
}

bool askToKeepEdits(const std::vector<std::string>& files, QWidget* parent)
{
    return askOneOf(parent, "Changed Outside Waywright",
                    {"Changed on the disk, and also edited here since the last save:", asShortList(files),
                     "Reloading drops only the edits to what is listed, and can be undone. If you keep your "
                     "edits, Save will ask before it replaces anything."},
                    {{"&Reload", QMessageBox::DestructiveRole}, {"&Keep My Edits", QMessageBox::RejectRole}},
                    1) == 1;
}

bool askToSaveOver(const std::vector<std::string>& files, QWidget* parent)
{
    return askOneOf(parent, "Files Changed",
                    {"Saving would replace something that the editor does not have, such as a change made "
                     "outside it, in:",
                     asShortList(files), "To keep both versions, cancel and choose File > Save As."},
                    {{"&Save Anyway", QMessageBox::AcceptRole}, {"Cancel", QMessageBox::RejectRole}}, 1) == 0;
}

bool askToGiveUpGround(const Problems& holes, bool isBuiltOver, QWidget* parent)
{
    std::vector<std::string> lines;
    lines.reserve(holes.size());
    for (const Problem& hole : holes)
        lines.push_back(hole.error.message.substr(0, hole.error.message.rfind("; ")));
    return askOneOf(parent, "Damaged Ground",
                    {isBuiltOver ? "You have built where the ground could not be read:"
                                 : "This ground could not be read:",
                     asShortList(lines),
                     "If you give it up, the level is saved as you see it, and putting the file back will no "
                     "longer "
                     "bring the old ground back."},
                    {{isBuiltOver ? "&Give It Up and Save" : "&Give It Up", QMessageBox::AcceptRole},
                     {"Cancel", QMessageBox::RejectRole}},
                    1) == 0;
}

AfterFailedSave askAfterFailedSave(const Error& error, QWidget* parent)
{
    return static_cast<AfterFailedSave>(
        askOneOf(parent, "Not Saved",
                 {QDir::toNativeSeparators(qt(error.where.file)) + "\n" + asSentence(error.message) + ".",
                  "Your edits are still here, and no file was left half written. Mend the cause and try "
                  "again, or save the "
                  "project in another folder."},
                 {{"Save &As…", QMessageBox::ActionRole},
                  {"&Try Again", QMessageBox::AcceptRole},
                  {"Cancel", QMessageBox::RejectRole}},
                 1));
}

} // namespace waywright
