#include "widgets/theme/theme.h"

#include "widgets/theme/flat_style.h"

#include <QApplication>
#include <QFile>
#include <QIconEngine>
#include <QLabel>
#include <QPainter>
#include <QStyle>
#include <QSvgRenderer>
#include <QToolButton>

#include <array>

namespace waywright {
namespace {

const Theme& themeFor(bool isDark)
{
    static const Theme dark{.window = 0x23262d,
                            .raised = 0x30343d,
                            .field = 0x191b20,
                            .canvas = 0x1a1e26,
                            .border = 0x393e49,
                            .text = 0xdfe2e8,
                            .quiet = 0x9aa1ad,
                            .faint = 0x5d6470,
                            .accent = 0x5aa9f0,
                            .selection = 0x35537a,
                            .error = 0xf28572};
    static const Theme light{.window = 0xf3f4f6,
                             .raised = 0xffffff,
                             .field = 0xffffff,
                             .canvas = 0xdfe5ec,
                             .border = 0xc9ced6,
                             .text = 0x1f232a,
                             .quiet = 0x59616e,
                             .faint = 0xa2a9b4,
                             .accent = 0x1f6fc4,
                             .selection = 0xc5dcf5,
                             .error = 0xbf3420};
    return isDark ? dark : light;
}

QByteArray readResource(const QString& path)
{
    QFile file(":/resources/" + path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

class TintedIconEngine final : public QIconEngine {
public:
    explicit TintedIconEngine(QByteArray svg) : m_svg(std::move(svg)) {}

    [[nodiscard]] QIconEngine* clone() const override { return new TintedIconEngine(m_svg); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State /*state*/) override
    {
        const QColor color = mode == QIcon::Disabled ? currentTheme().faint : currentTheme().text;
        QSvgRenderer renderer(QByteArray(m_svg).replace("currentColor", color.name().toLatin1()));
        renderer.setAspectRatioMode(Qt::KeepAspectRatio);
        renderer.render(painter, rect);
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override
    {
        QPixmap image(size);
        image.fill(Qt::transparent);
        QPainter painter(&image);
        paint(&painter, image.rect(), mode, state);
        return image;
    }

private:
    QByteArray m_svg;
};

QPalette paletteOf(const Theme& theme)
{
    QPalette palette(theme.raised, theme.window);
    palette.setColor(QPalette::Base, theme.field);
    palette.setColor(QPalette::AlternateBase, theme.window);
    palette.setColor(QPalette::Highlight, theme.selection);
    palette.setColor(QPalette::Link, theme.accent);
    palette.setColor(QPalette::PlaceholderText, theme.quiet);
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::HighlightedText}) {
        palette.setColor(role, theme.text);
        palette.setColor(QPalette::Disabled, role, theme.faint);
    }
    return palette;
}

} // namespace

void applyTheme(bool isDark)
{
    const Theme& theme = themeFor(isDark);
    QString sheet = QString::fromUtf8(readResource("theme/style.qss"));
    const std::array<std::pair<const char*, QColor>, 11> colors{{{"@warning", isDark ? 0xe3b04b : 0x8a5a00},
                                                                 {"@window", theme.window},
                                                                 {"@raised", theme.raised},
                                                                 {"@field", theme.field},
                                                                 {"@border", theme.border},
                                                                 {"@text", theme.text},
                                                                 {"@quiet", theme.quiet},
                                                                 {"@faint", theme.faint},
                                                                 {"@accent", theme.accent},
                                                                 {"@selection", theme.selection},
                                                                 {"@error", theme.error}}};
    for (const auto& [name, color] : colors)
        sheet.replace(name, color.name());
    qApp->setStyleSheet({});
    QApplication::setStyle(new FlatStyle);
    QApplication::setPalette(paletteOf(theme));
    qApp->setStyleSheet(sheet);
}

const Theme& currentTheme()
{
    return themeFor(QGuiApplication::palette().color(QPalette::Window) != themeFor(false).window);
}

QIcon themedIcon(const QString& name)
{
    return QIcon(new TintedIconEngine(readResource("icons/" + name + ".svg")));
}

QIcon swatchIcon(const QColor& color)
{
    const QString svg =
        R"(<svg viewBox="0 0 24 24"><rect x="4" y="4" width="16" height="16" rx="3" fill="%1" stroke="#808080"/></svg>)";
    return QIcon(new TintedIconEngine(svg.arg(color.name()).toLatin1()));
}

QLabel* makeLabel(const QString& text, const char* role, QWidget* parent)
{
    auto* label = new QLabel(parent);
    label->setTextFormat(Qt::PlainText);
    label->setProperty("role", role);
    label->setText(text);
    return label;
}

QToolButton* makeToggle(const QString& text, const QString& tip)
{
    auto* button = new QToolButton;
    button->setText(text);
    button->setToolTip(tip);
    button->setCheckable(true);
    button->setProperty("role", "outlined");
    button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    return button;
}

void paintEmptyNote(QWidget* surface, const QString& note)
{
    QPainter painter(surface);
    painter.setPen(currentTheme().quiet);
    painter.drawText(surface->rect().adjusted(12, 0, -12, 0), Qt::AlignCenter | Qt::TextWordWrap, note);
}

QColor distinctColor(std::size_t index)
{
    constexpr std::array<QRgb, 7> colors{0x4f9de0, 0xe8684a, 0x3fb98c, 0xc983c9,
                                         0xd9b43c, 0x54c3d1, 0x9a8fe0};
    return colors[index % colors.size()];
}

QString asSentence(std::string_view text)
{
    const QString whole = qt(text);
    return whole.left(1).toUpper() + whole.mid(1);
}

} // namespace waywright
