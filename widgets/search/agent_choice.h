#pragma once

#include <QComboBox>

namespace waywright {

class Document;
class SearchSession;

/// Lists the project's agents, and chooses the session's.
QComboBox* makeAgentChoice(Document& document, SearchSession& session);

} // namespace waywright
