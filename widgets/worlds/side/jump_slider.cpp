#include "widgets/worlds/side/jump_slider.h"

#include "core/base/text.h"
#include "widgets/search/agent_choice.h"
#include "widgets/search/search_session.h"
#include "widgets/theme/theme.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QSlider>

namespace waywright {

namespace {

constexpr double notchesInAUnit = 10;

} // namespace

JumpSlider::JumpSlider(Document& document, SearchSession& search)
    : m_search(search), m_slider(new QSlider(Qt::Horizontal)), m_value(makeLabel({}, ""))
{
    QComboBox* agents = makeAgentChoice(document, search);
    agents->setObjectName("reachAgent");
    agents->setMinimumContentsLength(13);
    m_slider->setObjectName("jumpSlider");
    m_slider->setPageStep(5);
    m_slider->setMaximumWidth(320);
    m_value->setMinimumWidth(fontMetrics().horizontalAdvance("it flies"));
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    for (QWidget* part :
         std::initializer_list<QWidget*>{agents, makeLabel("Jump height", "quiet"), m_slider, m_value}) {
        part->setFocusPolicy(part == agents || part == m_slider ? Qt::TabFocus : Qt::NoFocus);
        layout->addWidget(part, part == m_slider ? 4 : 0);
    }
    layout->addStretch(1);

    connect(m_slider, &QSlider::sliderPressed, this,
            [this, &document] { m_gesture = document.newGesture(); });
    connect(m_slider, &QSlider::valueChanged, this, [this, &document](int notches) {
        document.editAgent({"Change Jump Height", m_slider->isSliderDown() ? m_gesture : 0},
                           m_search.agent().name,
                           [&](Agent& agent) { agent.gait.jumpHeight = notches / notchesInAUnit; });
    });
    connect(m_slider, &QSlider::sliderReleased, this, &JumpSlider::present, Qt::QueuedConnection);
    connect(&document, &Document::projectChanged, this, &JumpSlider::present);
    connect(&search, &SearchSession::agentChosen, this, &JumpSlider::present);
}

void JumpSlider::present()
{
    const Gait gait = m_search.agent().gait;
    m_value->setText(gait.flies ? "it flies" : qt(formatRounded(gait.jumpHeight)));
    m_slider->setEnabled(!gait.flies);
    if (m_slider->isSliderDown())
        return;
    // There is always room to drag it higher.
    const double highest = std::min(10 * std::floor(gait.jumpHeight / 10 + 1.1), Gait::highestJump);
    const QSignalBlocker isNotMoved(m_slider);
    m_slider->setRange(0, static_cast<int>(highest * notchesInAUnit));
    m_slider->setValue(static_cast<int>(std::lround(gait.jumpHeight * notchesInAUnit)));
}

} // namespace waywright
