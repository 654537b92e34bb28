#pragma once

#include "widgets/graph/diagram.h"

namespace waywright {

struct FittedText {
    QString text;
    double width = 0;
};

/// Cut short if it is too wide for a node.
FittedText fitted(const QString& text, bool isTitle);

/// With its text and the size that this needs, and no place yet.
DiagramNode nodeOf(const State& state, const std::string& path, const DiagramOptions& options);

} // namespace waywright
