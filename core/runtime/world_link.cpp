#include "core/formats/recordings/part_reader.h"
#include "core/runtime/world_impl.h"

namespace waywright::runtime {

Result<void> World::Impl::listen(LinkServer::Options options)
{
    if (auto idle = checkIdle(); !idle)
        return idle;
    stopListening();
    options.level = level->name;
    if (options.name.empty())
        options.name = loadedExport().project.settings.name;
    return LinkServer::open(std::move(options)).map([this](std::unique_ptr<LinkServer> server) {
        m_link = std::move(server);
    });
}

void World::Impl::stopListening()
{
    m_editorsRecorder.reset();
    m_link.reset();
    m_isPaused = false;
}

void World::Impl::readMail()
{
    for (const LinkServer::Mail& mail : m_link->takeMail()) {
        // The game hears of what a request does, and may then stop listening.
        if (!m_link)
            return;
        if (const auto* visit = std::get_if<LinkServer::Visit>(&mail))
            receive(*visit);
        else if (std::string remark = obey(std::get<LinkRequest>(mail)); !remark.empty())
            tellEditor(std::move(remark));
    }
}

void World::Impl::receive(LinkServer::Visit visit)
{
    m_visit = visit;
    m_isPaused = false;
    m_editorsRecorder.reset();
    if (visit.number == 0)
        return;
    m_editorsRecorder = std::make_unique<WorldRecorder>(sinkToEditor(*m_link, visit));
    startParts(m_editorsRecorder.get());
}

std::string World::Impl::obey(const LinkRequest& request)
{
    if (const auto* pause = std::get_if<Pause>(&request)) {
        setPaused(pause->isOn);
    } else if (std::holds_alternative<SingleStep>(request)) {
        setPaused(true);
        ++m_stepsAllowed;
    } else if (const auto* input = std::get_if<Input>(&request)) {
        const Member* member = input->isForDoor() ? nullptr : memberOf(find(input->actor));
        // Listeners and recordings need the names in it.
        fromGame(Value(input->name));
        if (const auto* text = std::get_if<std::string>(&input->value))
            fromGame(Value(*text));
        // What the designer gets wrong is no fault of the game's.
        const auto applied = apply(QueuedInput{member != nullptr ? member->id : nobody, *input});
        return applied ? "" : "The game refused that: " + applied.error().message;
    } else if (const auto* pushed = std::get_if<PushedExport>(&request)) {
        const Report report =
            game->patch(folderOfFiles("pushed", {pushed->files.begin(), pushed->files.end()}));
        return report ? "The game has taken the edits" : "The game refused the edits: " + report.message;
    }
    return {};
}

void World::Impl::setPaused(bool isPaused)
{
    if (std::exchange(m_isPaused, isPaused) == isPaused)
        return;
    m_stepsAllowed = 0;
    tellEditor(Pause{isPaused});
}

void World::Impl::tellEditor(const LinkNews& news)
{
    if (m_link)
        m_link->send(m_visit, 0, [news] { return messageOf(news); });
}

} // namespace waywright::runtime
