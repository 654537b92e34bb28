#include "core/base/text.h"
#include "core/geometry/orientation.h"
#include "core/worlds/planet/navigation/planet.h"
#include "core/worlds/planet/planet_ground.h"
#include "widgets/document/subjects.h"
#include "widgets/panels/page.h"
#include "widgets/worlds/planet/planet_pages.h"

namespace waywright {

namespace {

void presentPoint(const Page& page, const Structure& structure, const QString& label, int index,
                  RowButtons buttons = {})
{
    page.form.degrees(
        label, structure.points[index],
        [edit = editorOf(page, &Level::structures), index](const glm::dvec2& place) {
            edit("Change Position", [&](Structure& edited) { edited.points[index] = place; });
        },
        std::move(buttons));
}

void presentLine(const Page& page, const Structure& line)
{
    // A row is a few widgets, so a long line shows only those near the point that is selected.
    constexpr int mostListed = 40;
    const int count = static_cast<int>(line.points.size());
    const int first = std::clamp(page.subject.index - mostListed / 2, 0, std::max(count - mostListed, 0));
    const int end = std::min(first + mostListed, count);
    const auto pointOf = [&](int index) {
        return Subject{page.subject.kind, page.subject.owner, page.subject.name, index};
    };
    double angle = 0;
    for (int index = 1; index < count; ++index)
        angle += angleBetween(directionAt(line.points[index - 1]), directionAt(line.points[index]));
    page.form.readOnly("Length", qt(formatRounded(angle * planetIn(*page.document.level())->seaLevel())));
    page.form.heading("Points");
    if (first > 0)
        page.form.link(QString("%L1 before these").arg(first),
                       [page, point = pointOf(first - 1)] { page.document.select(point); });
    for (int index = first; index < end; ++index) {
        const auto remove = [page, point = pointOf(index)] { removeSubject(point, page.document); };
        presentPoint(page, line, QString("Point %1").arg(index + 1), index,
                     count > 2 ? RowButtons{{"remove", "Remove this point", remove}} : RowButtons());
    }
    if (end < count)
        page.form.link(QString("%L1 after these").arg(count - end),
                       [page, point = pointOf(end)] { page.document.select(point); });
}

} // namespace

void presentStructure(const Page& page)
{
    using enum Structure::Kind;
    const Structure& structure = *findNamed(page.document.level()->structures, page.subject.name);
    const auto edit = editorOf(page, &Level::structures);
    Form& form = page.form;
    const auto size = [&](const QString& label, double Structure::*member) {
        form.number(label, structure.*member, {Structure::smallest, Structure::largest, 0.5},
                    set(edit, label, member));
    };
    page.introduce(asSentence(Structure::kindNames[static_cast<std::size_t>(structure.kind)]));
    if (!structure.isLine())
        presentPoint(page, structure, "Position", 0);
    if (structure.kind == Building) {
        page.facing(structure.facing, set(edit, "Facing", &Structure::facing));
        size("Length", &Structure::length);
        form.explain("Along the way that it faces.");
    }
    size("Width", &Structure::width);
    if (structure.kind == Road) {
        form.explain("It is only drawn: NPCs keep to the middle.");
        form.number("Cost", structure.cost, {Structure::lowestCost, 1, 0.05, "×"},
                    set(edit, "Cost", &Structure::cost));
        form.explain("Multiplies the length of a way along it. Paths take it where that is cheaper.");
    } else {
        size("Height", &Structure::height);
    }
    form.color("Colour", structure.color, set(edit, "Colour", &Structure::color));
    page.problems();
    if (structure.isLine())
        presentLine(page, structure);
    page.properties(structure.properties, set(edit, "Properties", &Structure::properties));
}

} // namespace waywright
