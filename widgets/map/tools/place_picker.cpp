#include "widgets/map/tools/place_picker.h"

#include "core/level/places.h"
#include "widgets/theme/theme.h"

namespace waywright {

std::unique_ptr<Drag> PlacePicker::press(const ToolInput& input)
{
    if (input.ground && m_take)
        std::exchange(m_take, {})(levelPlaceOf(*m_document.level(), *input.ground));
    return nullptr;
}

void PlacePicker::drawPreview(const ToolInput& input, Overlay& overlay) const
{
    previewGround(input, currentTheme().accent, overlay);
}

} // namespace waywright
