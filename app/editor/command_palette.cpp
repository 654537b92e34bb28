#include "app/editor/command_palette.h"

#include "app/editor/main_window.h"
#include "core/behavior/state_path.h"
#include "core/level/project_edits.h"
#include "widgets/panels/choice_popup.h"
#include "widgets/panels/outline.h"
#include "widgets/theme/theme.h"

#include <QMenuBar>
#include <QPointer>

namespace waywright {
namespace {

class Findables {
public:
    void add(const QString& name, const QString& what, const std::function<void()>& act)
    {
        const QString shown = name + "   ·  " + what;
        if (m_acts.try_emplace(shown.toStdString(), act).second)
            m_choices.emplace_back(shown, QString());
    }

    void addCommands(const QList<QAction*>& actions, const QString& menu)
    {
        for (QAction* action : actions) {
            const QString name = action->text().section('\t', 0, 0).remove('&');
            if (action->menu() != nullptr)
                addCommands(action->menu()->actions(), name);
            else if (action->isEnabled() && action->isVisible() && !name.isEmpty())
                add(name, (menu + "  " + action->shortcut().toString(QKeySequence::NativeText)).trimmed(),
                    [command = QPointer(action)] {
                        if (command)
                            command->trigger();
                    });
        }
    }

    void popUp(QWidget& window)
    {
        popUpChoices(
            window.mapToGlobal(QPoint(window.width() / 2 - 230, 60)), m_choices,
            [acts = std::move(m_acts)](const std::string& choice) { acts.at(choice)(); }, &window, 460);
    }

private:
    Choices m_choices;
    std::map<std::string, std::function<void()>> m_acts;
};

} // namespace

void popUpPalette(MainWindow& window)
{
    Findables findables;
    Document& document = window.document();
    const auto goTo = [&window, &document](const Subject& subject) {
        return [&window, &document, subject] {
            const ThingGroup* group = subject.kind == Subject::Kind::None
                                          ? findNamed(document.level()->arrangement.groups, subject.name)
                                          : nullptr;
            if (group != nullptr)
                document.selectThings(group->members);
            else
                document.select(subject);
            window.goToSelection();
        };
    };
    for (const OutlineGroup& group : window.outline().listGroups()) {
        for (const OutlineEntry& entry :
             group.isListed ? std::span(group.entries) : std::span<const OutlineEntry>())
            findables.add(entry.text, group.title.section(" (", 0, 0), goTo(entry.subject));
    }
    for (const std::string& name : keysOf(document.project().library.behaviors)) {
        const Behavior resolved = resolvedIn(document.project(), name);
        forEachState(resolved.global, [&](const State&, const std::string& path) {
            if (!path.empty())
                findables.add(qt(lastNameOf(path)), qt(childPath(name, path)),
                              goTo({Subject::Kind::State, name, path}));
        });
    }
    findables.addCommands(window.menuBar()->actions(), {});
    findables.popUp(window);
}

} // namespace waywright
