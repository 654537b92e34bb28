#pragma once

#include "widgets/panels/page.h"

namespace waywright {

class MeshSession;

struct OutlineEntry {
    Subject subject;
    QString text;
    QString icon; ///< A name, or a colour.
    bool isShown = false;

    bool operator==(const OutlineEntry&) const = default;
};

struct OutlineGroup {
    QString title;
    Subject::Kind kind = Subject::Kind::None;
    QString whenEmpty;
    std::vector<OutlineEntry> entries;
    bool isListed = true;                  ///< Not if this kind of level cannot have any.
    std::optional<std::size_t> foldsAbove; ///< With more entries than this, a level shows it folded at first.

    bool operator==(const OutlineGroup&) const = default;
};

struct AuditWords {
    const char* checks;
    const char* strayed;
    const char* placed = "spawn or waypoint";
};

/// A row of the help on controls. With no `how`, a heading.
struct ControlRow {
    const char* what;
    const char* how = nullptr;
};

/// How to make a level that the designer has asked for.
struct LevelRecipe {
    QString step; ///< For the undo history.
    std::function<Level()> make;
    QString job; ///< If it is slow, what to call it as it runs in the background.
};

/// What the panels and menus say and offer for one kind of level. It has no state.
class KindPages {
public:
    virtual ~KindPages() = default;

    // The inspector.
    [[nodiscard]] virtual QString title() const = 0;
    virtual void presentGround(const Page& page) const = 0;
    virtual void presentExtent(const Page& page, const Zone& zone) const = 0;
    virtual void presentBody(const Page& page, const Agent& agent, const AgentEdit& edit) const = 0;

    /// Rows that every agent has once the project has a level of this kind.
    virtual void presentAbilities(const Page& /*page*/, const Agent& /*agent*/,
                                  const AgentEdit& /*edit*/) const
    {
    }

    virtual void presentFacing(Form& form, double heading, const Form::Commit<double>& commit) const = 0;

    /// A thing of the list that only this kind has.
    virtual void presentOwnThing(const Page& /*page*/) const {}

    /// Always the same groups, whatever the kind of `level`.
    [[nodiscard]] virtual std::vector<OutlineGroup> outlineOf(const Level& /*level*/) const { return {}; }

    // The Navmesh panel. The stages of a voxel level's mesh are its own.
    /// Rows that show themselves when they apply; or null.
    [[nodiscard]] virtual QWidget* makeNavigationRows(Document& /*document*/, MeshSession& /*session*/) const
    {
        return nullptr;
    }

    /// The session has built its navigator.
    virtual void presentNavigation(Form& /*form*/, const MeshSession& /*session*/) const {}

    [[nodiscard]] virtual AuditWords auditWords() const = 0;

    // The menus.
    [[nodiscard]] virtual std::vector<ControlRow> controls() const { return {}; }

    /// The commands for a new level and a new project. Empty if the plain ones make this kind.
    [[nodiscard]] virtual std::pair<QString, QString> commandsForNew() const { return {}; }

    /// Nothing if the designer cancels.
    virtual std::optional<LevelRecipe> askForNew(Document& /*document*/, QWidget* /*parent*/,
                                                 bool /*isForNewProject*/) const
    {
        return std::nullopt;
    }
};

// Each kind gives its own in `widgets/worlds`.
const KindPages& pagesOf(const Ground::Traits& traits);
std::vector<const KindPages*> allKindPages();

} // namespace waywright
