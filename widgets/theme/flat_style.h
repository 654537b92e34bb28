#pragma once

#include <QProxyStyle>

namespace waywright {

/// Fusion, with the editor's own icons in place of Qt's glossy ones.
class FlatStyle final : public QProxyStyle {
public:
    FlatStyle() : QProxyStyle("Fusion") {}

    [[nodiscard]] int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                                QStyleHintReturn* answer) const override;
    [[nodiscard]] QIcon standardIcon(StandardPixmap icon, const QStyleOption* option,
                                     const QWidget* widget) const override;
};

} // namespace waywright
