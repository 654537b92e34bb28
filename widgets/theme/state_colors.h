#pragma once

#include "core/behavior/behavior.h"

#include <QColor>

namespace waywright {

/// The one colour that each state of a behavior has in the graph, the timeline and the map.
class StateColors {
public:
    StateColors() = default;
    explicit StateColors(const Behavior& resolved);

    /// One that the behavior lacks, as in an old run, gets a colour by its name.
    [[nodiscard]] QColor of(std::string_view path) const;

    /// Writes these into the layout of an edited behavior, where a state's colour would otherwise change.
    void keepIn(Behavior& edited, std::string_view exceptFor = {}) const;

private:
    std::map<std::string, QRgb, std::less<>> m_colors;
};

/// For text over a state's colour.
inline QColor inkOver(const QColor& color)
{
    return qGray(color.rgb()) > 110 ? QColor(0x12141c) : QColor(Qt::white);
}

} // namespace waywright
