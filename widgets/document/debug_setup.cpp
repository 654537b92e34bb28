#include "widgets/document/debug_setup.h"

#include "core/base/text.h"
#include "core/behavior/state_path.h"
#include "core/behavior/tokens.h"
#include "core/level/condition_names.h"
#include "core/level/places.h"
#include "core/level/project_edits.h"
#include "widgets/document/document.h"
#include "widgets/theme/theme.h"

#include <QCryptographicHash>
#include <QFileInfo>
#include <QSettings>

namespace waywright {
namespace {

bool isAtSamePlace(Breakpoint a, const Breakpoint& b)
{
    a.isEnabled = b.isEnabled;
    a.npc = b.npc;
    return a == b;
}

/// The new name, if the lists differ only in that `name` has given way to it.
std::optional<std::string> successorOf(const std::string& name, const std::vector<std::string>& before,
                                       std::vector<std::string> after)
{
    if (before.size() != after.size() || std::ranges::count(before, name) == 0 ||
        std::ranges::count(after, name) > 0)
        return std::nullopt;
    std::erase_if(after, [&](const std::string& other) { return std::ranges::count(before, other) > 0; });
    return after.size() == 1 ? std::optional(after.front()) : std::nullopt;
}

/// The path of a state of this name that is new, if there is just one.
std::optional<std::string> arrivalNamed(const std::string& name, const State& before, const State& after)
{
    std::vector<std::string> arrivals;
    forEachState(after, [&](const State& state, const std::string& path) {
        if (!path.empty() && state.name == name && findState(before, path) == nullptr)
            arrivals.push_back(path);
    });
    return arrivals.size() == 1 ? std::optional(arrivals.front()) : std::nullopt;
}

/// A state's path after an edit that may have renamed or moved it or one of its parents.
std::string pathAfterRenames(const std::string& path, const State& before, const State& after)
{
    if (path.empty())
        return path;
    const std::string parent = pathAfterRenames(parentPath(path), before, after);
    const State* was = findState(before, parentPath(path));
    const State* is = findState(after, parent);
    const std::string name = lastNameOf(path);
    const std::string renamed = childPath(
        parent,
        was && is ? successorOf(name, namesOf(was->states), namesOf(is->states)).value_or(name) : name);
    const bool isGone = findState(before, path) != nullptr && findState(after, renamed) == nullptr;
    return (isGone ? arrivalNamed(name, before, after) : std::nullopt).value_or(renamed);
}

void followStates(Breakpoint& breakpoint, const Project& before, const Project& after)
{
    const std::string behavior =
        successorOf(breakpoint.behavior, keysOf(before.library.behaviors), keysOf(after.library.behaviors))
            .value_or(breakpoint.behavior);
    if (!before.findBehavior(breakpoint.behavior) || !after.findBehavior(behavior))
        return;
    const State was = resolvedIn(before, std::exchange(breakpoint.behavior, behavior)).global;
    const State is = resolvedIn(after, behavior).global;
    const std::string target = pathAfterRenames(pathOfTarget(breakpoint.state, breakpoint.target), was, is);
    breakpoint.state = pathAfterRenames(breakpoint.state, was, is);
    if (breakpoint.kind == Breakpoint::Kind::Transition)
        breakpoint.target = spellingOfTarget(breakpoint.state, target);
}

/// Follows one edit's renames into the watches and conditions of one level.
class ConditionRenamer {
public:
    ConditionRenamer(const Project& before, const Level& was, const Document& document)
        : m_before(before), m_was(was), m_document(document), m_is(*document.level())
    {
    }

    /// `npc` is empty for a condition about any.
    void follow(std::string& npc, std::string& expression) const
    {
        std::set<std::string> behaviors;
        for (const Spawn& spawn : m_was.spawns) {
            if ((npc.empty() || spawn.name == npc) && m_before.findBehavior(spawn.behavior) != nullptr &&
                m_document.project().findBehavior(spawn.behavior) != nullptr)
                behaviors.insert(spawn.behavior);
        }
        std::vector<Variable> variables;
        for (const std::string& name : expression.empty() ? std::set<std::string>() : behaviors) {
            const Behavior is = resolvedIn(m_document.project(), name);
            followBehavior(expression, resolvedIn(m_before, name), is);
            variables.insert(variables.end(), is.variables.begin(), is.variables.end());
        }
        followNames(expression, namesOf(m_before.settings.senses),
                    namesOf(m_document.project().settings.senses));
        expression = replaceTexts(expression, [this](std::string_view user, std::string_view text) {
            if (user == "in_zone")
                return successorOf(std::string(text), namesOf(m_was.zones), namesOf(m_is.zones));
            return user == "is_open"
                       ? successorOf(std::string(text), namesOf(m_was.props), namesOf(m_is.props))
                       : std::nullopt;
        });

        const auto [old, now] =
            std::ranges::mismatch(m_was.spawns, m_is.spawns, {}, &Spawn::name, &Spawn::name);
        if (old == m_was.spawns.end() || !successorOf(old->name, namesOf(m_was.spawns), namesOf(m_is.spawns)))
            return;
        expression = withSpawnRenamed(expression, old->name, now->name,
                                      namesHidingSpawns(variables, m_document.vocabulary()));
        npc = npc == old->name ? now->name : npc;
    }

private:
    static void followNames(std::string& expression, const std::vector<std::string>& was,
                            const std::vector<std::string>& is)
    {
        expression = replaceNames(
            expression, [&](std::string_view name) { return successorOf(std::string(name), was, is); }, true);
    }

    static void followBehavior(std::string& expression, const Behavior& was, const Behavior& is)
    {
        followNames(expression, namesOf(was.variables), namesOf(is.variables));
        expression = replaceTexts(expression, [&](std::string_view user, std::string_view path) {
            return user == "state" ? std::optional(pathAfterRenames(std::string(path), was.global, is.global))
                                   : std::nullopt;
        });
    }

    const Project& m_before;
    const Level& m_was;
    const Document& m_document;
    const Level& m_is;
};

} // namespace

DebugSetup::DebugSetup(Document& document) : m_document(document)
{
    connect(&document, &Document::opened, this, &DebugSetup::load);
    connect(&document, &Document::saved, this, &DebugSetup::store);
    connect(&document, &Document::projectChanged, this, &DebugSetup::followRenames);
}

void DebugSetup::setBreakpoints(std::vector<Breakpoint> breakpoints)
{
    if (breakpoints == m_breakpoints)
        return;
    m_breakpoints = std::move(breakpoints);
    store();
    Q_EMIT changed();
}

void DebugSetup::setWatches(std::vector<Watch> watches)
{
    if (watches == m_watches)
        return;
    m_watches = std::move(watches);
    store();
    Q_EMIT changed();
}

bool DebugSetup::has(const Breakpoint& breakpoint) const
{
    return std::ranges::any_of(m_breakpoints,
                               [&](const Breakpoint& other) { return isAtSamePlace(other, breakpoint); });
}

void DebugSetup::toggle(const Breakpoint& breakpoint)
{
    std::vector<Breakpoint> all = m_breakpoints;
    if (std::erase_if(all, [&](const Breakpoint& other) { return isAtSamePlace(other, breakpoint); }) == 0)
        all.push_back(breakpoint);
    setBreakpoints(std::move(all));
}

std::string DebugSetup::describeHere(const Breakpoint& breakpoint) const
{
    if (breakpoint.kind != Breakpoint::Kind::SearchCell || m_document.level() == nullptr ||
        m_document.level()->hasVoxels())
        return describe(breakpoint);
    return "a search comes near " + describePoint(*m_document.level(), glm::dvec3(breakpoint.cell) + 0.5);
}

void DebugSetup::add(const Watch& watch)
{
    std::vector<Watch> all = m_watches;
    if (std::ranges::count(all, watch) == 0)
        all.push_back(watch);
    setWatches(std::move(all));
}

void DebugSetup::followRenames()
{
    const Project& project = m_document.project();
    const Project before = std::exchange(m_known, project);
    const Level* was = before.findLevel(m_document.focus().level);
    const auto follow = [&](std::string& npc, std::string& expression) {
        if (was != nullptr && m_document.level() != nullptr)
            ConditionRenamer(before, *was, m_document).follow(npc, expression);
    };
    std::vector<Breakpoint> breakpoints = m_breakpoints;
    for (Breakpoint& breakpoint : breakpoints) {
        follow(breakpoint.npc, breakpoint.expression);
        if (before.library != project.library)
            followStates(breakpoint, before, project);
    }
    std::vector<Watch> watches = m_watches;
    for (Watch& watch : watches)
        follow(watch.npc, watch.expression);
    setBreakpoints(std::move(breakpoints));
    setWatches(std::move(watches));
}

QString DebugSetup::settingsGroup() const
{
    const Path source = m_document.files().store() != nullptr ? m_document.files().store()->folder()
                                                              : m_document.files().source();
    const QByteArray path = QFileInfo(qt(textOf(source))).canonicalFilePath().toUtf8();
    return path.isEmpty() ? QString()
                          : "debugging/" + QCryptographicHash::hash(path, QCryptographicHash::Sha1).toHex();
}

void DebugSetup::load()
{
    m_known = m_document.project();
    m_breakpoints.clear();
    m_watches.clear();
    QSettings settings;
    const auto text = [&](const char* key) { return settings.value(key).toString().toStdString(); };
    for (int i = 0, count = settings.beginReadArray(settingsGroup() + "/breakpoints"); i < count; ++i) {
        settings.setArrayIndex(i);
        const auto kind =
            std::ranges::find(Breakpoint::kindNames, text("kind")) - Breakpoint::kindNames.begin();
        if (kind < std::ssize(Breakpoint::kindNames))
            m_breakpoints.push_back({static_cast<Breakpoint::Kind>(kind), settings.value("enabled").toBool(),
                                     text("npc"), text("behavior"), text("state"), text("target"),
                                     settings.value("namesake").toInt(), text("expression"),
                                     cellAt(parsePoint(text("cell")).value_or(glm::dvec3(0))),
                                     settings.value("f").toDouble()});
    }
    settings.endArray();
    for (int i = 0, count = settings.beginReadArray(settingsGroup() + "/watches"); i < count; ++i) {
        settings.setArrayIndex(i);
        m_watches.push_back({text("npc"), text("expression")});
    }
    settings.endArray();
    Q_EMIT changed();
}

void DebugSetup::store() const
{
    if (settingsGroup().isEmpty())
        return;
    QSettings settings;
    settings.remove(settingsGroup());
    if (m_breakpoints.empty() && m_watches.empty())
        return;
    settings.beginWriteArray(settingsGroup() + "/breakpoints");
    for (int i = 0; i < std::ssize(m_breakpoints); ++i) {
        const Breakpoint& breakpoint = m_breakpoints[i];
        settings.setArrayIndex(i);
        settings.setValue("kind", qt(Breakpoint::kindNames[static_cast<std::size_t>(breakpoint.kind)]));
        settings.setValue("enabled", breakpoint.isEnabled);
        settings.setValue("npc", qt(breakpoint.npc));
        settings.setValue("behavior", qt(breakpoint.behavior));
        settings.setValue("state", qt(breakpoint.state));
        settings.setValue("target", qt(breakpoint.target));
        settings.setValue("namesake", breakpoint.namesake);
        settings.setValue("expression", qt(breakpoint.expression));
        settings.setValue("cell", qt(formatPoint(breakpoint.cell)));
        settings.setValue("f", breakpoint.f);
    }
    settings.endArray();
    settings.beginWriteArray(settingsGroup() + "/watches");
    for (int i = 0; i < std::ssize(m_watches); ++i) {
        settings.setArrayIndex(i);
        settings.setValue("npc", qt(m_watches[i].npc));
        settings.setValue("expression", qt(m_watches[i].expression));
    }
    settings.endArray();
}

} // namespace waywright
