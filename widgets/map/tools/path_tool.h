#pragma once

#include "widgets/map/tool.h"

namespace waywright {

class SearchSession;

/// Selects the cell or the figure under the mouse. False if none there is open or closed.
bool selectNodeAt(const ToolInput& input, SearchSession& search);

/// Sets the ends of a search and its via point, and selects its nodes.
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

} // namespace waywright
