#include "core/debugger/replay/attached_game.h"

namespace waywright {

AttachedGame::AttachedGame(const RunningGame& game, Path file)
    : m_client(game, helloWith(game.token)), m_file(std::move(file)), m_reader("the game's stream")
{
}

std::vector<std::string> AttachedGame::poll(std::chrono::milliseconds wait)
{
    using namespace std::chrono_literals;
    if (m_welcome && Clock::now() - m_lastBeat > 500ms)
        ask(Heartbeat());
    std::vector<std::string> remarks;
    bool hasGrown = false;
    for (const LinkMessage& message : m_hasFailed ? std::vector<LinkMessage>() : m_client.receive(wait)) {
        const bool isNews = message.kind == LinkMessage::news || !m_welcome;
        if (const auto taken = isNews ? takeNews(message, remarks) : takeBlock(message); !taken) {
            m_hasFailed = true;
            m_client.close(taken.error().toString());
            return remarks;
        }
        hasGrown = hasGrown || !isNews;
    }
    if (hasGrown && m_reader.hasTicks()) {
        m_reader.keepOnlyHashes();
        m_recording = std::make_shared<const Recording>(m_reader.recording());
    }
    if (!m_welcome && !end() && Clock::now() - m_since > 5s)
        m_client.close("the game does not answer");
    return remarks;
}

void AttachedGame::ask(const LinkRequest& request)
{
    m_lastBeat = Clock::now();
    m_client.send(messageOf(request));
}

Result<void> AttachedGame::takeNews(const LinkMessage& message, std::vector<std::string>& remarks)
{
    return newsIn(message).map([&](const LinkNews& news) {
        if (const auto* welcome = std::get_if<Welcome>(&news))
            m_welcome = *welcome;
        else if (const auto* pause = std::get_if<Pause>(&news))
            m_isPaused = pause->isOn;
        else
            remarks.push_back(std::get<std::string>(news));
    });
}

Result<void> AttachedGame::takeBlock(const LinkMessage& message)
{
    const auto kind = static_cast<BlockKind>(message.kind);
    const std::int64_t before = m_reader.ticks();
    if (auto taken = m_reader.take(kind, message.content); !taken)
        return taken;
    if (kind != BlockKind::Export && !m_reader.isOfWorld())
        return failure({}, "what the game sends is not a world's recording");
    m_ticks += kind == BlockKind::Ticks ? m_reader.ticks() - before : 0;
    if (!m_stream.is_open()) {
        if (auto made = writeOutput(m_file, recordingHeader(), recordingOutput()); !made)
            return made;
        m_stream.open(m_file, std::ios::binary | std::ios::app);
    }
    if (!(m_stream << framedBlock(message.kind, message.content)).flush())
        return failureIn(m_file, "cannot write it: " + std::generic_category().message(errno));
    return {};
}

} // namespace waywright
