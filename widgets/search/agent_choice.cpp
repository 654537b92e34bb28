#include "widgets/search/agent_choice.h"

#include "widgets/search/search_session.h"
#include "widgets/theme/theme.h"

namespace waywright {

QComboBox* makeAgentChoice(Document& document, SearchSession& session)
{
    auto* box = new QComboBox;
    box->setToolTip("Whose size and reach the path is for");
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    const auto list = [box, &document, &session] {
        box->clear();
        for (const Agent& agent : document.project().settings.allAgents())
            box->addItem("Agent: " + qt(agent.name), qt(agent.name));
        box->setCurrentIndex(box->findData(qt(session.agent().name)));
    };
    QObject::connect(box, &QComboBox::activated, box,
                     [box, &session] { session.setAgent(box->currentData().toString().toStdString()); });
    QObject::connect(&document, &Document::projectChanged, box, list);
    QObject::connect(&session, &SearchSession::agentChosen, box, list);
    return box;
}

} // namespace waywright
