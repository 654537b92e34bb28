#include "widgets/theme/state_colors.h"

#include "core/base/hash.h"
#include "core/behavior/state_path.h"

namespace waywright {
namespace {

/// The first eight are the farthest apart. Dark text can be read on all.
constexpr std::array<QRgb, 16> statePalette{0x4f9de0, 0xe8684a, 0x3fb98c, 0xd983c9, 0xe0c23c, 0x6fdbe6,
                                            0x9a8fe0, 0xa6cf4f, 0xf0a05a, 0xf2a9b4, 0x2fa3a8, 0xb9925e,
                                            0xb8c9f5, 0xc760e8, 0xb5e8bf, 0xe85d96};
constexpr std::size_t boldestColors = 8;

/// By its name, so that a state keeps its colour as others come and go.
std::size_t favouriteOf(std::string_view path)
{
    return Hasher().addBytes(lastNameOf(path)).value() % 251 % boldestColors;
}

} // namespace

StateColors::StateColors(const Behavior& resolved)
{
    std::array<int, statePalette.size()> uses{};
    for (const auto& [path, look] : resolved.layout) {
        if (const auto* pinned = std::ranges::find(statePalette, look.color.value_or(0));
            pinned != statePalette.end())
            ++uses[pinned - statePalette.begin()];
    }
    // Innermost states choose first, since those are the ones that a run shows.
    for (const bool isInnermost : {true, false}) {
        forEachState(resolved.global, [&](const State& state, const std::string& path) {
            if (path.empty() || state.states.empty() != isInnermost)
                return;
            if (const auto look = resolved.layout.find(path);
                look != resolved.layout.end() && look->second.color) {
                m_colors[path] = *look->second.color;
                return;
            }
            std::size_t best = favouriteOf(path);
            for (std::size_t step = 1; step < statePalette.size(); ++step) {
                const std::size_t next =
                    step < boldestColors ? (favouriteOf(path) + step) % boldestColors : step;
                best = uses[next] < uses[best] ? next : best;
            }
            ++uses[best];
            m_colors[path] = statePalette[best];
        });
    }
}

void StateColors::keepIn(Behavior& edited, std::string_view exceptFor) const
{
    const auto earlierColorOf = [this](const std::string& path) {
        const auto isNamesake = [&](const auto& each) { return lastNameOf(each.first) == lastNameOf(path); };
        if (const auto same = m_colors.find(path); same != m_colors.end())
            return std::optional(same->second);
        return std::ranges::count_if(m_colors, isNamesake) == 1
                   ? std::optional(std::ranges::find_if(m_colors, isNamesake)->second)
                   : std::nullopt;
    };
    // Each that is pinned can displace another.
    for (bool hasPinned = true; std::exchange(hasPinned, false);) {
        const StateColors now(edited);
        for (const auto& [path, color] : now.m_colors) {
            const auto look = edited.layout.find(path);
            const std::optional<QRgb> earlier = earlierColorOf(path);
            if (path != exceptFor && look != edited.layout.end() && !look->second.color &&
                earlier.value_or(color) != color && findState(edited.global, path)->states.empty()) {
                look->second.color = earlier;
                hasPinned = true;
            }
        }
    }
}

QColor StateColors::of(std::string_view path) const
{
    const auto known = m_colors.find(path);
    return known != m_colors.end() ? known->second : statePalette[favouriteOf(path)];
}

} // namespace waywright
