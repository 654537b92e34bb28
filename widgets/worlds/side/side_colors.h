#pragma once

#include <QRgb>
#include <array>

namespace waywright {

/// The moves of a side view: walk, drop, drop through, climb and jump.
constexpr std::array<QRgb, 5> moveColors{0xff2fd6a3, 0xff56b4e9, 0xffc79bf2, 0xffffffff, 0xffffd23f};
constexpr QRgb cheapStrategyColor = 0xfff078c8;

} // namespace waywright
