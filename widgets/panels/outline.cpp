#include "widgets/panels/outline.h"

#include "core/level/level_places.h"
#include "widgets/document/document.h"
#include "widgets/document/subjects.h"
#include "widgets/document/things.h"
#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"

#include <QLineEdit>
#include <QMenu>
#include <QMouseEvent>
#include <QPainter>
#include <QVBoxLayout>

namespace waywright {

namespace {

constexpr int widthOfSwitch = 18;

/// From the right end of a row.
constexpr std::array<std::pair<ThingNames Arrangement::*, const char*>, 2> rowSwitches{
    {{&Arrangement::locked, "locked"}, {&Arrangement::hidden, "hidden"}}};

} // namespace

QWidget* withSearchField(Outline* outline)
{
    auto* panel = new QWidget;
    auto* field = new QLineEdit;
    field->setObjectName("outlineSearch");
    field->setPlaceholderText("Search");
    field->setClearButtonEnabled(true);
    field->setFocusPolicy(Qt::ClickFocus);
    QObject::connect(field, &QLineEdit::textChanged, outline, &Outline::narrow);
    auto* layout = new QVBoxLayout(panel);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    layout->addWidget(field);
    layout->addWidget(outline);
    return panel;
}

Outline::Outline(Document& document, QWidget* parent) : QTreeWidget(parent), m_document(document)
{
    setSelectionMode(ExtendedSelection);
    setMouseTracking(true);
    viewport()->setAttribute(Qt::WA_Hover);
    setHeaderHidden(true);
    setIndentation(12);
    setUniformRowHeights(true);
    setContextMenuPolicy(Qt::CustomContextMenu);
    for (const Group& group : listGroups()) {
        auto* item = new QTreeWidgetItem(this, {group.title});
        item->setFlags(Qt::ItemIsEnabled);
        item->setExpanded(group.kind != Subject::Kind::Material && group.foldsAbove != 0U);
    }
    connect(&document, &Document::levelSwitched, this, &Outline::foldLongLists);
    connect(&document, &Document::projectChanged, this, &Outline::refresh);
    connect(&document, &Document::selectionChanged, this, &Outline::refresh);
    connect(this, &QWidget::customContextMenuRequested, this, &Outline::showMenu);
    connect(this, &QTreeWidget::itemSelectionChanged, this, &Outline::selectChosenRows);
    connect(this, &QTreeWidget::itemDoubleClicked, this, [this](const QTreeWidgetItem* item) {
        if (entryOf(item) != nullptr)
            Q_EMIT opened();
    });
}

ThingNames Outline::thingsOf(const Entry* entry) const
{
    const Level* level = m_document.level();
    if (entry == nullptr || level == nullptr)
        return {};
    if (entry->subject.kind == Subject::Kind::None) {
        const ThingGroup* group = findNamed(level->arrangement.groups, entry->subject.name);
        return group != nullptr ? group->members : ThingNames();
    }
    return canBeAmongThings(entry->subject, *level) ? ThingNames{ThingName::of(entry->subject)}
                                                    : ThingNames();
}

void Outline::selectChosenRows()
{
    const QList<QTreeWidgetItem*> rows = selectedItems();
    ThingNames things;
    for (const QTreeWidgetItem* row : rows)
        things.merge(thingsOf(entryOf(row)));
    const Entry* entry = entryOf(rows.contains(currentItem()) ? currentItem() : rows.value(0));
    if (things.size() > 1 || (entry != nullptr && entry->subject.kind == Subject::Kind::None))
        m_document.selectThings(things);
    else if (entry != nullptr)
        m_document.select(Subject(entry->subject));
    if (entry != nullptr)
        Q_EMIT picked();
}

void Outline::narrow(const QString& text)
{
    m_sought = text.trimmed();
    for (int place = 0; place < std::ssize(m_groups); ++place) {
        QTreeWidgetItem& parent = *topLevelItem(place);
        bool hasMatch = m_sought.isEmpty();
        for (int row = 0; row < parent.childCount(); ++row) {
            QTreeWidgetItem& item = *parent.child(row);
            const bool matches = m_sought.isEmpty() ||
                                 (!item.isDisabled() && item.text(0).contains(m_sought, Qt::CaseInsensitive));
            if (item.isHidden() == matches)
                item.setHidden(!matches);
            hasMatch |= matches;
        }
        parent.setHidden(!m_groups[place].isListed || !hasMatch);
        parent.setExpanded(parent.isExpanded() || (hasMatch && !m_sought.isEmpty()));
    }
}

void Outline::drawRow(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    QTreeWidget::drawRow(painter, option, index);
    const ThingNames things = thingsOf(entryOf(itemFromIndex(index)));
    const bool isHovered =
        viewport()->underMouse() && indexAt(viewport()->mapFromGlobal(QCursor::pos())) == index;
    QRect area(viewport()->width() - widthOfSwitch, option.rect.top(), widthOfSwitch, option.rect.height());
    for (const auto& [flag, icon] : rowSwitches) {
        const bool isOn =
            !things.empty() && std::ranges::includes(m_document.level()->arrangement.*flag, things);
        if (isOn || (isHovered && !things.empty())) {
            painter->fillRect(area, selectionModel()->isSelected(index) ? currentTheme().selection
                                                                        : currentTheme().window);
            painter->setOpacity(isOn ? 1 : 0.35);
            themedIcon(icon).paint(painter, area.adjusted(1, 1, -1, -1));
            painter->setOpacity(1);
        }
        area.translate(-widthOfSwitch, 0);
    }
}

void Outline::mousePressEvent(QMouseEvent* event)
{
    const auto fromRight = static_cast<std::size_t>((viewport()->width() - event->pos().x()) / widthOfSwitch);
    const ThingNames things = thingsOf(entryOf(itemAt(event->pos())));
    if (event->button() == Qt::LeftButton && fromRight < rowSwitches.size() && !things.empty())
        toggleThings(m_document, things, rowSwitches[fromRight].first);
    else
        QTreeWidget::mousePressEvent(event);
}

std::vector<Outline::Group> Outline::listGroups() const
{
    using Kind = Subject::Kind;
    static const Level none;
    const Project& project = m_document.project();
    const Level& level = m_document.level() != nullptr ? *m_document.level() : none;
    Group levels{"Levels", Kind::Level, "Level > New Level"};
    Group spawns{"NPCs", Kind::Spawn, "Press N, then click"};
    Group routes{"Routes", Kind::Route, "Press R, then click"};
    Group zones{"Zones", Kind::Zone, "Press Z, then drag"};
    Group places{"Places", Kind::Place, "Press A, then click"};
    Group queries{"Queries", Kind::Query};
    Group props{"Props", Kind::Prop, "Press O, then drag"};
    Group links{"Links", Kind::Link, "Press J, then click"};
    Group seeds{"Seeds", Kind::Seed, "Press Y, then click"};
    Group plans{"Plans", Kind::Plan, "Level > Add Plan"};
    Group stamps{"Stamps", Kind::Stamp, "Press M, then drag"};
    Group behaviors{"Behaviors", Kind::Behavior, "Behavior > New"};
    Group library{"Library States", Kind::LibraryState, "Behavior > New"};
    Group scenarios{"Scenarios", Kind::Scenario, "Ctrl+K in a run"};
    Group agents{"Agents", Kind::Agent};
    Group materials{"Materials", Kind::Material, "Level > New Material"};
    for (const auto& [name, each] : project.levels)
        levels.entries.push_back({{Kind::Level, name}, qt(name), "level", name == level.name});
    for (const Spawn& spawn : level.spawns)
        spawns.entries.push_back(
            {{Kind::Spawn, level.name, spawn.name}, qt(spawn.name), spawn.isPlayer() ? "player" : "npc"});
    for (const Route& route : level.routes)
        routes.entries.push_back({{Kind::Route, level.name, route.name}, qt(route.name), "route"});
    for (const auto& [name, each] : project.library.behaviors)
        behaviors.entries.push_back(
            {{Kind::Behavior, name}, qt(name), "behavior", name == m_document.focus().behavior});
    for (const auto& [name, each] : project.library.states)
        library.entries.push_back({{Kind::LibraryState, {}, name}, qt(name), "library_state"});
    for (const auto& [name, each] : project.allQueries())
        queries.entries.push_back({{Kind::Query, {}, name}, qt(name), "query"});
    for (const NamedPlace& place : placesIn(level))
        places.entries.push_back({{Kind::Place, level.name, place.name}, qt(place.name), "place"});
    for (const Agent& agent : project.settings.allAgents())
        agents.entries.push_back({{Kind::Agent, {}, agent.name}, qt(agent.name), "agent"});
    for (const Material& material : level.materials)
        materials.entries.push_back(
            {{Kind::Material, level.name, material.name}, qt(material.name), QColor(material.color).name()});
    for (const Zone& zone : level.zones)
        zones.entries.push_back({{Kind::Zone, level.name, zone.name}, qt(zone.name), "zone"});
    for (const auto& [name, each] : project.scenarios)
        scenarios.entries.push_back({{Kind::Scenario, {}, name}, qt(name), "scenario"});
    for (const Prop& prop : level.props)
        props.entries.push_back(
            {{Kind::Prop, level.name, prop.name}, qt(prop.name), prop.door ? "door" : "prop"});
    for (const NavLink& link : level.links)
        links.entries.push_back({{Kind::Link, level.name, link.name},
                                 qt(link.name),
                                 qt(NavLink::kindNames[static_cast<std::size_t>(link.kind)])});
    for (const Seed& seed : level.seeds)
        seeds.entries.push_back({{Kind::Seed, level.name, seed.name}, qt(seed.name), "seed"});
    for (const Plan& plan : level.plans)
        plans.entries.push_back({{Kind::Plan, level.name, plan.name}, qt(plan.name), "plan"});
    for (const auto& [name, each] : project.stamps)
        stamps.entries.push_back({{Kind::Stamp, {}, name}, qt(name), "stamp"});
    Group own{"Groups", Kind::None};
    for (const ThingGroup& group : level.arrangement.groups)
        own.entries.push_back({{Kind::None, level.name, group.name}, qt(group.name), "group"});
    own.isListed = !own.entries.empty();
    for (Group* ofVoxels : {&props, &links, &seeds, &plans, &stamps, &materials})
        ofVoxels->isListed = level.hasVoxels();
    std::vector<Group> groups{levels, own,   spawns, behaviors, library, queries,   routes, zones,    places,
                              props,  links, seeds,  plans,     stamps,  scenarios, agents, materials};
    // Last, or a forest would push all else out of sight.
    for (const KindPages* kind : allKindPages())
        std::ranges::move(kind->outlineOf(level), std::back_inserter(groups));
    for (Group& group : groups) {
        if (group.foldsAbove && !group.entries.empty())
            group.title += QString(" (%L1)").arg(group.entries.size());
    }
    return groups;
}

void Outline::foldLongLists()
{
    refresh();
    for (int place = 0; place < std::ssize(m_groups); ++place) {
        if (const auto& most = m_groups[place].foldsAbove)
            topLevelItem(place)->setExpanded(m_groups[place].entries.size() <= *most);
    }
}

void Outline::present(const Group& group, const std::vector<Entry>& before, QTreeWidgetItem& parent) const
{
    parent.setText(0, group.title);
    parent.setHidden(!group.isListed);
    // Items are reused, since this can run inside a click on one of them.
    const int count = std::max(static_cast<int>(group.entries.size()), 1);
    while (parent.childCount() > count)
        delete parent.takeChild(parent.childCount() - 1);
    QList<QTreeWidgetItem*> added;
    std::map<QString, QIcon> icons{{{}, {}}};
    for (int row = 0; row < count; ++row) {
        QTreeWidgetItem* item =
            row < parent.childCount() ? parent.child(row) : added.emplace_back(new QTreeWidgetItem);
        const Entry entry = group.entries.empty() ? Entry{.text = group.whenEmpty} : group.entries[row];
        item->setText(0, entry.text);
        item->setToolTip(0, entry.text.size() > 14 && !group.entries.empty() ? asToolTip(entry.text)
                                                                             : QString());
        if (row < std::ssize(before) && before[row].icon == entry.icon &&
            before[row].isShown == entry.isShown)
            continue;
        QFont itemFont = font();
        itemFont.setBold(entry.isShown);
        itemFont.setItalic(group.entries.empty());
        item->setFont(0, itemFont);
        item->setDisabled(group.entries.empty());
        const auto [icon, isNew] = icons.try_emplace(entry.icon);
        if (isNew)
            icon->second =
                entry.icon.startsWith('#') ? swatchIcon(QColor(entry.icon)) : themedIcon(entry.icon);
        item->setIcon(0, icon->second);
    }
    parent.addChildren(added);
}

void Outline::refresh()
{
    const QSignalBlocker isNotPicking(this);
    std::vector<Group> before = std::exchange(m_groups, listGroups());
    before.resize(m_groups.size());
    for (int place = 0; place < std::ssize(m_groups); ++place) {
        if (before[place] != m_groups[place])
            present(m_groups[place], before[place].entries, *topLevelItem(place));
    }
    if (!m_sought.isEmpty())
        narrow(m_sought);
    markSelection();
    viewport()->update();
}

void Outline::markSelection()
{
    const Subject& selection = m_document.selection();
    if (QTreeWidgetItem* item = itemOf({selection.kind, selection.owner, selection.name})) {
        setCurrentItem(item, 0, QItemSelectionModel::ClearAndSelect);
        return;
    }
    const ThingNames& things = m_document.things();
    QItemSelection rows;
    for (int place = 0; !things.empty() && place < std::ssize(m_groups); ++place) {
        for (int row = 0; row < std::ssize(m_groups[place].entries); ++row) {
            const Entry& entry = m_groups[place].entries[row];
            const QModelIndex index = indexFromItem(topLevelItem(place)->child(row));
            if (entry.subject.kind == Subject::Kind::None ? thingsOf(&entry) == things
                                                          : things.contains(ThingName::of(entry.subject)))
                rows.select(index, index);
        }
    }
    selectionModel()->select(rows, QItemSelectionModel::ClearAndSelect);
}

QTreeWidgetItem* Outline::itemOf(const Subject& subject) const
{
    for (int place = 0; place < std::ssize(m_groups); ++place) {
        const std::vector<Entry>& entries = m_groups[place].entries;
        if (const auto found = std::ranges::find(entries, subject, &Entry::subject); found != entries.end())
            return topLevelItem(place)->child(static_cast<int>(found - entries.begin()));
    }
    return nullptr;
}

const Outline::Entry* Outline::entryOf(const QTreeWidgetItem* item) const
{
    if (item == nullptr || item->parent() == nullptr || item->isDisabled())
        return nullptr;
    return &m_groups[indexOfTopLevelItem(item->parent())].entries[indexFromItem(item).row()];
}

void Outline::showMenu(const QPoint& position)
{
    QTreeWidgetItem* item = itemAt(position);
    if (item == nullptr)
        return;
    const Group& group = m_groups[indexOfTopLevelItem(item->parent() != nullptr ? item->parent() : item)];
    QMenu menu;
    if (group.kind != Subject::Kind::None && group.kind != Subject::Kind::Scenario &&
        group.kind != Subject::Kind::Stamp &&
        (group.kind < Subject::Kind::Spawn || group.kind > Subject::Kind::Route))
        menu.addAction(group.kind == Subject::Kind::Query ? "New Query" : "New " + group.title.chopped(1),
                       this, [this, kind = group.kind] { addSubject(kind, m_document); });
    const std::vector<const KindPages*> kinds = allKindPages();
    for (int kind = 0; group.kind == Subject::Kind::Level && kind < std::ssize(kinds); ++kind) {
        if (QString command = kinds[kind]->commandsForNew().first; !command.isEmpty())
            menu.addAction(command.remove('&'), this, [this, kind] { Q_EMIT m_document.levelWanted(kind); });
    }
    const ThingNames things = thingsOf(entryOf(item)).empty() ? ThingNames() : chosenThings(m_document);
    if (!things.empty()) {
        menu.addAction("Hide or Show", this,
                       [this, things] { toggleThings(m_document, things, &Arrangement::hidden); });
        menu.addAction("Lock or Unlock", this,
                       [this, things] { toggleThings(m_document, things, &Arrangement::locked); });
    }
    if (things.size() > 1) {
        menu.addAction("Group", this, [this] { groupChosenThings(m_document); });
        menu.addAction("Duplicate", this, [this] { duplicateChosenThings(m_document); });
        menu.addAction("Delete", this, [this] { removeChosenThings(m_document); });
    } else if (const Entry* entry = entryOf(item)) {
        const Subject subject = entry->subject;
        m_document.select(subject);
        menu.addAction("Rename", this, &Outline::renameWanted)->setEnabled(canRename(subject));
        menu.addAction("Duplicate", this, [this, subject] { duplicateSubject(subject, m_document); })
            ->setEnabled(canDuplicate(subject));
        menu.addAction("Delete", this, [this, subject] { removeSubject(subject, m_document); })
            ->setEnabled(canRemove(subject, m_document));
    }
    if (!menu.isEmpty())
        menu.exec(viewport()->mapToGlobal(position));
}

} // namespace waywright
