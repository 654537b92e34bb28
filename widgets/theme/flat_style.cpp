#include "widgets/theme/flat_style.h"

#include "widgets/theme/theme.h"

namespace waywright {

int FlatStyle::styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                         QStyleHintReturn* answer) const
{
    return hint == SH_DialogButtonBox_ButtonsHaveIcons ? 0
                                                       : QProxyStyle::styleHint(hint, option, widget, answer);
}

QIcon FlatStyle::standardIcon(StandardPixmap icon, const QStyleOption* option, const QWidget* widget) const
{
    switch (icon) {
    case SP_MessageBoxQuestion: return themedIcon("question");
    case SP_MessageBoxWarning: return themedIcon("warning");
    case SP_MessageBoxCritical: return themedIcon("error");
    case SP_TitleBarCloseButton:
    case SP_DockWidgetCloseButton: return themedIcon("remove");
    case SP_TitleBarNormalButton: return themedIcon("copy");
    case SP_ToolBarHorizontalExtensionButton: return themedIcon("more");
    default: return QProxyStyle::standardIcon(icon, option, widget);
    }
}

} // namespace waywright
