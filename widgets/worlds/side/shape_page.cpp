#include "core/base/named.h"
#include "core/base/text.h"
#include "core/storage/files/files.h"
#include "core/worlds/side/shape_format.h"
#include "core/worlds/side/side_ground.h"
#include "widgets/document/subjects.h"
#include "widgets/map/plan_images.h"
#include "widgets/panels/page.h"
#include "widgets/theme/theme.h"
#include "widgets/worlds/side/shape_vertices.h"
#include "widgets/worlds/side/side_pages.h"

#include <QDir>
#include <QFileDialog>
#include <QMessageBox>

#include <set>

namespace waywright {

namespace {

/// Reaches the shape that the page is about.
auto shapeEditorOf(const Page& page)
{
    return [page](const QString& step, const auto& change) {
        page.document.editLevel(
            step, [&](Level& level) { change(*findNamed(shapesToEdit(level), page.subject.name)); });
    };
}

Result<ShapeImage> shapeImageFrom(const Path& path)
{
    auto bytes = readFile(path, Plan::largestImage);
    if (!bytes)
        return failure(bytes.error());
    const auto picture = decodePlan(*bytes);
    if (!picture)
        return failureIn(path, picture.error().message);
    ShapeImage image{shapeImageFileFor(textOf(path.filename()), *bytes)};
    image.bytes = std::make_shared<std::string>(std::move(*bytes));
    image.size.y = image.size.x * picture->height() / picture->width();
    return image;
}

/// An image that the level has already is laid as it is there, so that the shapes meet without a seam.
void giveImage(const Page& page, ShapeImage image)
{
    for (const SideShape& other : shapesIn(*page.document.level())) {
        if (!image.file.empty() && other.image.file == image.file && (other.image.bytes || !image.bytes)) {
            image = other.image;
            break;
        }
    }
    set(shapeEditorOf(page), "Image", &SideShape::image)(image);
}

void askForImage(const Page& page)
{
    const ProjectStore* store = page.document.files().store();
    const QString file =
        QFileDialog::getOpenFileName(&page.form, "Choose an Image to Tile over the Shape",
                                     store != nullptr ? qt(textOf(store->folder())) : QDir::homePath(),
                                     "Pictures (*.png *.jpg *.jpeg *.bmp);;All files (*)");
    // A job may have opened another project while the dialog was up.
    if (file.isEmpty() || !exists(page.subject, page.document))
        return;
    if (auto image = shapeImageFrom(pathOf(file.toStdString()))) {
        giveImage(page, std::move(*image));
    } else {
        QMessageBox box(QMessageBox::Warning, "Cannot Use the Image", qt(image.error().toString()),
                        QMessageBox::Ok, &page.form);
        box.setTextFormat(Qt::PlainText);
        box.exec();
    }
}

void presentShapeImage(const Page& page, const ShapeImage& image)
{
    const auto edit = [editShape = shapeEditorOf(page)](const QString& step, const auto& change) {
        editShape(step, [&](SideShape& shape) { change(shape.image); });
    };
    std::set<std::string> files;
    for (const SideShape& shape : shapesIn(*page.document.level()))
        files.insert(shape.image.file);
    files.erase("");
    Form& form = page.form;
    form.heading("Image", {{"open", "Choose an image file", [page] { askForImage(page); }}});
    form.choice(
        "Image", image.file, {files.begin(), files.end()},
        [page, was = image.file](const std::string& file) {
            if (file != was)
                giveImage(page, {file});
        },
        "(none)");
    form.explain("It repeats over the shape. These are the images that the level uses; the button above adds "
                 "another.");
    if (image.file.empty())
        return;
    form.flatPoint("Tile size", image.size,
                   [page, change = set(edit, "Image Size", &ShapeImage::size)](const glm::dvec2& size) {
                       if (std::min(std::abs(size.x), std::abs(size.y)) < 0.001)
                           Q_EMIT page.document.remarked(
                               "An image's width and height must be 0.001 or more.");
                       else
                           change(size);
                   });
    form.explain("The width and height of one copy. A negative one mirrors it.");
    form.flatPoint("Tile corner", image.corner, set(edit, "Image Corner", &ShapeImage::corner));
    form.explain("Where in the level the bottom left of one copy lies.");
    form.number("Tile angle", image.angle, {-360, 360, 15, "°"},
                set(edit, "Image Angle", &ShapeImage::angle));
}

void presentShapeVertex(const Page& page, const SideShape& shape)
{
    const int count = vertexCountIn(shape);
    const int index = page.subject.index;
    const auto select = [page, count](int wanted) {
        return [page, index = wanted % count] {
            page.document.select({page.subject.kind, page.subject.owner, page.subject.name, index});
        };
    };
    const RowButtons steps{
        {"step_back", "Select the previous vertex", select(std::max(index, 0) + count - 1)},
        {"step", "Select the next vertex", select(index + 1)}};
    if (index < 0) {
        page.form.heading(
            QString("%L1 vertices").arg(count) +
                (shape.rings.size() > 1 ? qt(", " + counted(shape.rings.size() - 1, "hole")) : ""),
            steps);
        page.form.note("Click one on the map, or step through them, to type its position.");
        return;
    }
    const VertexPlace place = placeOfVertex(shape, index);
    page.form.heading(
        QString("Vertex %1 of %2%3").arg(index + 1).arg(count).arg(place.ring > 0 ? ", in a hole" : ""),
        steps);
    page.form.flatPoint("Position", shape.rings[place.ring][place.point],
                        [edit = shapeEditorOf(page), place](const glm::dvec2& at) {
                            edit("Move Vertex",
                                 [&](SideShape& edited) { edited.rings[place.ring][place.point] = at; });
                        });
}

void changeKindOf(SideShape& shape, std::size_t kind)
{
    if (shape.color == SideShape::usualColors[static_cast<std::size_t>(shape.kind)])
        shape.color = SideShape::usualColors[kind];
    shape.kind = static_cast<SideShape::Kind>(kind);
}

} // namespace

void presentShape(const Page& page)
{
    // In the order of `SideShape::Kind`.
    constexpr std::array notes{
        "Nothing passes through it.",
        "Its top holds what comes from above. Agents jump up and drop down through it.",
        "Agents climb its middle, and can stand on its top.", "No path touches it.", "It is only drawn."};
    const std::vector<SideShape>& shapes = shapesIn(*page.document.level());
    const SideShape& shape = *findNamed(shapes, page.subject.name);
    const auto edit = shapeEditorOf(page);
    Form& form = page.form;
    page.introduce(shape.hasTiles() ? "Tile layer" : "Shape");
    if (shape.hasTiles()) {
        form.note(QString("It draws %L1 tiles. What agents meet there are shapes of their own.")
                      .arg(shape.tileLayer.cells.size()));
        form.number("Opacity", shape.tileLayer.opacity, {0, 1, 0.1}, [edit](double opacity) {
            edit("Change Opacity", [&](SideShape& edited) { edited.tileLayer.opacity = opacity; });
        });
    } else {
        page.choice("Kind", SideShape::kindNames, static_cast<std::size_t>(shape.kind),
                    [edit](std::size_t kind) {
                        edit("Change Kind", [kind](SideShape& edited) { changeKindOf(edited, kind); });
                    });
        form.note(notes[static_cast<std::size_t>(shape.kind)]);
        form.color("Colour", shape.color, set(edit, "Colour", &SideShape::color));
        form.check("Only outlined", shape.isOutlined, set(edit, "Outline", &SideShape::isOutlined));
        form.explain("So that the tiles under it show.");
    }
    form.number("Order", static_cast<double>(&shape - shapes.data() + 1),
                {.lowest = 1, .highest = static_cast<double>(shapes.size()), .isWhole = true},
                [page](double place) {
                    restackSubject(page.subject, static_cast<std::size_t>(place) - 1, page.document);
                });
    form.explain("A shape is drawn over those with lower numbers.");
    if (!shape.hasTiles()) {
        presentShapeVertex(page, shape);
        presentShapeImage(page, shape.image);
    }
    page.properties(shape.properties, set(edit, "Properties", &SideShape::properties));
    page.problems();
}

} // namespace waywright
