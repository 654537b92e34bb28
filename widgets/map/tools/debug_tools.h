#pragma once

#include "widgets/map/tools/tool.h"

namespace waywright {

class Document;
class RunController;
class SearchSession;

/// Sets the ends of a search, and selects its cells.
class PathTool final : public Tool {
public:
    explicit PathTool(SearchSession& search) : m_search(search) {}

    [[nodiscard]] QString hint() const override;
    std::unique_ptr<Drag> press(const ToolInput& input) override;
    void drawPreview(const ToolInput& input, Overlay& overlay) const override;
    bool escape() override;

private:
    SearchSession& m_search;
};

/// Sends the player somewhere during a run.
class SendTool final : public Tool {
public:
    SendTool(Document& document, RunController& runs) : m_document(document), m_runs(runs) {}

    [[nodiscard]] QString hint() const override;
    std::unique_ptr<Drag> press(const ToolInput& input) override;
    void drawPreview(const ToolInput& input, Overlay& overlay) const override;

private:
    [[nodiscard]] bool hasPlayer() const;

    Document& m_document;
    RunController& m_runs;
};

} // namespace waywright
