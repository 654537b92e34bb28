#pragma once

#include "core/level/ground.h"
#include "widgets/search/searched.h"

#include <QString>

class QWidget;

namespace waywright {

class SearchSession;

/// What the search debugger says and offers for one kind of level. It has no state, and unless a kind says
/// otherwise, it is for a search over cells or polygons with a choice of algorithms.
class SearchStyle {
public:
    virtual ~SearchStyle() = default;

    [[nodiscard]] virtual QString waitingNote() const { return "Searching…"; }

    /// Of a path that was found.
    [[nodiscard]] virtual QString summaryOf(const Searched& searched) const;
    [[nodiscard]] virtual QString describeStepOf(const Searched& searched) const;

    /// Whether nodes are joined by long arcs, which their scores would hide.
    [[nodiscard]] virtual bool hasArcs() const { return false; }

    // These two run off the UI thread. `navigator` is of this kind.
    [[nodiscard]] virtual QString listMoves(const Navigator& /*navigator*/, const PathQuery& /*query*/) const
    {
        return {};
    }

    /// A fuller reason than the search gave; or empty.
    [[nodiscard]] virtual std::string whyNoPath(const Navigator& /*navigator*/,
                                                const PathQuery& /*query*/) const
    {
        return {};
    }

    /// Empty if there is nothing to compare a search with.
    [[nodiscard]] virtual QString compareTip() const
    {
        return "Run a second algorithm or heuristic on the same query";
    }

    [[nodiscard]] virtual bool isComparing(const SearchSession& session) const;
    virtual void setComparing(SearchSession& session, bool compares) const;

    /// A panel that shows itself when it applies; or null.
    [[nodiscard]] virtual QWidget* makeComparison(SearchSession& /*session*/) const { return nullptr; }
};

// Each kind gives its own in `widgets/worlds`.
const SearchStyle& searchStyleOf(const Ground::Traits& traits);
std::vector<const SearchStyle*> allSearchStyles();

} // namespace waywright
