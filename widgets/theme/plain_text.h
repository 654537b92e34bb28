#pragma once

#include <QString>

namespace waywright {

// Qt reads markup into some texts, and a designer's names can hold anything.

/// For a tool tip, which Qt would take for HTML if it looked like that. It wraps.
inline QString asToolTip(const QString& text)
{
    return text.isEmpty() ? text : "<p>" + text.toHtmlEscaped();
}

/// For a menu or a button, where `&` would mark a key.
inline QString asCommandName(QString text)
{
    return text.replace('&', "&&");
}

} // namespace waywright
