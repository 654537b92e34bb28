#include "widgets/worlds/side/move_kind_rows.h"

#include "widgets/theme/theme.h"
#include "widgets/worlds/side/shown_side_view.h"
#include "widgets/worlds/side/side_colors.h"

#include <QButtonGroup>
#include <QCheckBox>
#include <QVBoxLayout>

namespace waywright {

const MoveGraph* moveGraphOf(const MeshSession& session)
{
    const auto* navigator = dynamic_cast<const SideNavigator*>(session.navigator());
    return navigator != nullptr && !navigator->source().mover.gait.flies ? navigator->graph() : nullptr;
}

QWidget* makeMoveKindRows(Document& document, MeshSession& session)
{
    auto* rows = new QWidget;
    auto* layout = new QVBoxLayout(rows);
    layout->setContentsMargins({});
    auto* boxes = new QButtonGroup(rows);
    boxes->setExclusive(false);
    for (int kind = 0; kind < std::ssize(moveColors); ++kind) {
        auto* box = new QCheckBox;
        box->setIcon(swatchIcon(moveColors[kind]));
        box->setChecked(true);
        boxes->addButton(box, kind);
        layout->addWidget(box);
    }
    const auto refresh = [=, &document, &session] {
        // In the order of `SideMove::Kind`.
        constexpr std::array names{"Walks", "Drops", "Drops through", "Climbs", "Jumps"};
        rows->setVisible(showsSideView(document) && !session.agent().gait.flies);
        const MoveGraph* graph = moveGraphOf(session);
        for (int kind = 0; kind < std::ssize(names); ++kind) {
            QString text = names[kind];
            if (graph != nullptr)
                text += QString(" (%L1)").arg(
                    std::ranges::count(graph->moves(), static_cast<SideMove::Kind>(kind), &SideMove::kind));
            boxes->button(kind)->setText(text);
        }
    };
    QObject::connect(boxes, &QButtonGroup::idToggled, &session, &MeshSession::showMoves);
    QObject::connect(&session, &MeshSession::changed, rows, refresh);
    QObject::connect(&document, &Document::projectChanged, rows, refresh);
    rows->hide();
    return rows;
}

} // namespace waywright
