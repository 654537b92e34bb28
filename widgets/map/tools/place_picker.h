#pragma once

#include "widgets/document/document.h"
#include "widgets/map/tool.h"

namespace waywright {

/// Takes one click, for a field that wants a place.
class PlacePicker final : public Tool {
public:
    explicit PlacePicker(const Document& document) : m_document(document) {}

    void begin(PlaceTaker take) { m_take = std::move(take); }

    [[nodiscard]] QString hint() const override { return "Click the place. Esc leaves it as it was."; }
    std::unique_ptr<Drag> press(const ToolInput& input) override;
    void drawPreview(const ToolInput& input, Overlay& overlay) const override;

private:
    const Document& m_document;
    PlaceTaker m_take;
};

} // namespace waywright
