#include "app/editor/controls_help.h"

#include "widgets/panels/kind_pages.h"
#include "widgets/theme/theme.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QGridLayout>
#include <QLabel>

#include <array>
#include <span>

namespace waywright {

namespace {

constexpr auto mapControls = std::to_array<ControlRow>({
    {"Map"},
    {"Orbit", "Right drag, or Alt + left drag"},
    {"Pan", "Middle drag, or Shift with either of those"},
    {"Zoom", "Wheel, toward the cursor"},
    {"Fly", "Hold the right button: W A S D, Q down, E up"},
    {"Frame", "F for the selection, Home for the level"},

});

constexpr auto otherControls = std::to_array<ControlRow>({
    {"Props and regions"},
    {"Move, size, turn", "Drag an arrow, a square, a round knob"},
    {"Playing the player (F6)"},
    {"Walk", "W A S D or the arrows; with Shift, sneak"},
    {"Attack", "Space"},
    {"Throw a noise", "Click, or T"},
    {"Go back 5 s", "Backspace"},
    {"Timeline"},
    {"Ask why", "Click where one state gives way to the next"},
    {"Open a search, a query", "Click a triangle, a dot"},
    {"Zoom", "Ctrl + wheel, or the wheel over the ruler"},
    {"Graph"},
    {"Add a state", "Double-click on free space"},
    {"Add a transition", "Drag from a state's round handle"},
    {"Change its target", "Drag the arrow's tip"},
    {"Bend it", "Drag the transition or its label"},
    {"Choose several", "Drag on free space, or Ctrl + click"},
    {"Change a parent", "Drag the state onto another, or well out"},
    {"Pan and zoom", "Right or middle drag; the wheel"},
});

QLayout* columnOfControls(std::span<const ControlRow> rows)
{
    auto* grid = new QGridLayout;
    grid->setHorizontalSpacing(14);
    grid->setVerticalSpacing(4);
    int line = 0;
    for (const ControlRow& row : rows) {
        if (row.how == nullptr) {
            QLabel* heading = makeLabel(row.what, "heading");
            heading->setContentsMargins(0, line == 0 ? 0 : 10, 0, 0);
            grid->addWidget(heading, line, 0, 1, 2);
        } else {
            grid->addWidget(makeLabel(row.what, "quiet"), line, 0);
            grid->addWidget(makeLabel(row.how, ""), line, 1);
        }
        ++line;
    }
    grid->setRowStretch(line, 1);
    return grid;
}

} // namespace

void showControls(QWidget& window)
{
    QDialog dialog(&window);
    dialog.setWindowTitle("Mouse and Keys");
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);

    // In two columns, to fit a small screen.
    auto* layout = new QGridLayout(&dialog);
    layout->setSizeConstraint(QLayout::SetFixedSize);
    layout->setContentsMargins(18, 14, 18, 12);
    layout->setHorizontalSpacing(36);
    layout->setVerticalSpacing(14);
    std::vector<ControlRow> ofMap(mapControls.begin(), mapControls.end());
    for (const KindPages* kind : allKindPages())
        std::ranges::copy(kind->controls(), std::back_inserter(ofMap));
    layout->addLayout(columnOfControls(ofMap), 0, 0);
    layout->addLayout(columnOfControls(otherControls), 0, 1);
    layout->addWidget(makeLabel("Every other key is shown beside its command in the menus.", "quiet"), 1, 0);
    layout->addWidget(buttons, 1, 1);
    dialog.exec();
}

} // namespace waywright
