#pragma once

#include "core/debugger/breakpoints.h"
#include "core/debugger/watch.h"

#include <QObject>

namespace waywright {

class Document;

/// The designer's breakpoints and watches. They are kept in the user's settings, by project, and not in
/// the project's files, which a team shares.
class DebugSetup : public QObject {
    Q_OBJECT

public:
    explicit DebugSetup(Document& document);

    [[nodiscard]] const std::vector<Breakpoint>& breakpoints() const { return m_breakpoints; }
    [[nodiscard]] const std::vector<Watch>& watches() const { return m_watches; }
    void setBreakpoints(std::vector<Breakpoint> breakpoints);
    void setWatches(std::vector<Watch> watches);

    /// Whether there is one at the same place, for whomever and even if disabled.
    [[nodiscard]] bool has(const Breakpoint& breakpoint) const;
    void toggle(const Breakpoint& breakpoint);
    /// As `describe` does, but with a place written as the level that is shown writes it.
    [[nodiscard]] std::string describeHere(const Breakpoint& breakpoint) const;
    void add(const Watch& watch);

Q_SIGNALS:
    void changed();

private:
    [[nodiscard]] QString settingsGroup() const;
    void load();
    void store() const;
    void followRenames();

    Document& m_document;
    Project m_known; ///< What the names in the breakpoints were last right for.
    std::vector<Breakpoint> m_breakpoints;
    std::vector<Watch> m_watches;
};

} // namespace waywright
