#pragma once

#include "core/debugger/breakpoints.h"

#include <QScrollArea>

namespace waywright {

class Document;
class Form;
class Insights;

/// Lists and edits the watches and the breakpoints.
class WatchPanel : public QScrollArea {
public:
    WatchPanel(Document& document, const Insights& insights, QWidget* parent = nullptr);

    /// For the selected NPC, with the cursor in its expression.
    void addWatch();

private:
    void present();
    void presentWatch(std::size_t index);
    void presentBreakpoint(std::size_t index);
    void addBreakpoint(Breakpoint::Kind kind);
    [[nodiscard]] std::vector<std::string> spawnNames() const;
    [[nodiscard]] std::string likelyNpc() const;

    Document& m_document;
    const Insights& m_insights;
    Form* m_form;
};

} // namespace waywright
