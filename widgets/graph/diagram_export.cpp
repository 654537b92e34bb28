#include "widgets/graph/diagram_export.h"

#include "core/base/text.h"
#include "core/storage/files/file_start.h"
#include "core/storage/files/output_files.h"
#include "widgets/graph/diagram_painter.h"
#include "widgets/theme/theme.h"

#include <QBuffer>
#include <QPainter>
#include <QSvgGenerator>

namespace waywright {

Result<void> exportDiagram(const Diagram& diagram, const Path& path)
{
    constexpr double longestSide = 8192;
    const QRectF area = diagram.bounds.adjusted(-30, -20, 20, 20);
    const auto paintOn = [&](QPaintDevice& device, double scale) {
        QPainter painter(&device);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.scale(scale, scale);
        painter.translate(-area.topLeft());
        painter.fillRect(area, currentTheme().canvas);
        paintDiagram(painter, diagram, {.showsPorts = false}, area);
    };
    QBuffer bytes;
    bytes.open(QIODevice::WriteOnly);
    if (lowerCased(textOf(path.extension())) == ".svg") {
        QSvgGenerator svg;
        svg.setOutputDevice(&bytes);
        svg.setViewBox(QRectF({}, area.size()));
        paintOn(svg, 1);
    } else {
        const double scale = std::min(2.0, longestSide / std::max(area.width(), area.height()));
        QImage image((area.size() * scale).toSize().expandedTo({1, 1}), QImage::Format_RGB32);
        image.fill(currentTheme().canvas);
        paintOn(image, scale);
        image.save(&bytes, "PNG");
    }
    const auto isPicture = [](const Path& earlier) {
        const std::string start = readFileStart(earlier, 1024);
        return start.starts_with("\x89PNG") || start.find("<svg") != std::string::npos;
    };
    return writeOutput(path, bytes.data().toStdString(), {"a picture", isPicture});
}

} // namespace waywright
