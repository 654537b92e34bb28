#pragma once

#include "widgets/graph/diagram.h"

namespace waywright {

struct FittedText {
    QString text;
    double width = 0;
};

enum class TextRole : std::uint8_t { Title, Line, EdgeLabel };

/// Cut short if it is too wide for its place. An edge's label may take two lines, and is cut between words.
FittedText fitted(const QString& text, TextRole role);

/// As a note's lines.
QStringList wrapped(const QString& text, qsizetype most);

/// With its text and the size that this needs, and no place yet.
DiagramNode nodeOf(const State& state, const std::string& path, const DiagramOptions& options,
                   bool isCollapsed = false);

} // namespace waywright
