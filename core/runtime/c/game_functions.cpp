#include "core/runtime/c/handles.h"

#include <charconv>

using namespace waywright::c_api;

namespace {

ww::Node nodeAt(const ww::Game& game, std::string_view path)
{
    ww::Node node = game.config();
    while (!path.empty()) {
        const std::string_view key = path.substr(0, path.find('/'));
        path.remove_prefix(std::min(path.size(), key.size() + 1));
        std::size_t index = 0;
        const bool isIndex =
            !key.empty() && node[index].key().empty() &&
            std::from_chars(key.data(), key.data() + key.size(), index).ptr == key.data() + key.size();
        node = isIndex ? node[index] : node[key];
    }
    return node;
}

WwNpc* newHandleOf(std::optional<ww::Npc> npc)
{
    auto* handle = handleOf<WwNpc>(std::move(npc));
    if (handle != nullptr)
        ww::Internals::of<ww::Npc>(*handle)->handleInC = handle;
    return handle;
}

} // namespace

WwGame* wwGameNew()
{
    return new WwGame;
}

void wwGameFree(WwGame* game)
{
    delete game;
}

void wwGameOnAction(WwGame* game, const char* name, WwFunction action, void* data)
{
    wwGameOnActionOwning(game, name, action, data, nullptr);
}

void wwGameOnSense(WwGame* game, const char* name, int type, WwFunction sense, void* data)
{
    wwGameOnSenseOwning(game, name, type, sense, data, nullptr);
}

void wwGameOnStateLeft(WwGame* game, WwStateLeft function, void* data)
{
    wwGameOnStateLeftOwning(game, function, data, nullptr);
}

void wwGameOnActionOwning(WwGame* game, const char* name, WwFunction action, void* data, WwDestroy destroy)
{
    const auto wrapped = [action, held = owned(data, destroy)](const ww::Call& call) {
        WwCall handle{call, {call.npc()}};
        action(&handle, held.get());
    };
    game->onAction(std::string(viewOfC(name)), action != nullptr ? ww::Game::Action(wrapped) : nullptr);
}

void wwGameOnSenseOwning(WwGame* game, const char* name, int type, WwFunction sense, void* data,
                         WwDestroy destroy)
{
    const auto wrapped = [sense, held = owned(data, destroy)](const ww::Call& call) {
        WwCall handle{call, {call.npc()}};
        sense(&handle, held.get());
        return handle.answer;
    };
    game->onSense(std::string(viewOfC(name)), static_cast<ww::Value::Type>(type),
                  sense != nullptr ? ww::Game::Sense(wrapped) : nullptr);
}

void wwGameOnStateLeftOwning(WwGame* game, WwStateLeft function, void* data, WwDestroy destroy)
{
    const auto wrapped = [function, held = owned(data, destroy)](ww::Npc& npc, const std::string& path) {
        WwNpc standIn{npc};
        function(knownHandleOf(npc, &standIn), lasting(path), held.get());
    };
    game->onStateLeft(function != nullptr ? ww::Game::StateLeft(wrapped) : nullptr);
}

void wwGameOnTeamVariable(WwGame* game, WwTeamVariableSet function, void* data, WwDestroy destroy)
{
    const auto wrapped = [function, held = owned(data, destroy)](ww::Npc& npc, const std::string& name,
                                                                 const ww::Value& value) {
        WwNpc standIn{npc};
        const WwValue given = toC(value);
        function(knownHandleOf(npc, &standIn), lasting(name), &given, held.get());
    };
    game->onTeamVariable(function != nullptr ? ww::Game::TeamVariableSet(wrapped) : nullptr);
}

void wwGameOnRayCast(WwGame* game, WwRayCast function, void* data, WwDestroy destroy)
{
    const auto wrapped = [function, held = owned(data, destroy)](ww::Vec3 from, ww::Vec3 to,
                                                                 ww::Level::Passing passing) {
        double fraction = 0;
        const char* name = nullptr;
        return function(toC(from), toC(to), static_cast<int>(passing), &fraction, &name, held.get())
                   ? std::optional(ww::Game::RayHit{fraction, std::string(viewOfC(name))})
                   : std::nullopt;
    };
    game->onRayCast(function != nullptr ? ww::Game::RayCast(wrapped) : nullptr);
}

void wwGameOnLog(WwGame* game, WwLogListener listener, void* data, WwDestroy destroy)
{
    const auto wrapped = [listener, held = owned(data, destroy)](const ww::Game::LogLine& line) {
        listener(line.isFault, line.text.c_str(), line.entity.id, held.get());
    };
    game->onLog(listener != nullptr ? ww::Log::Listener(wrapped) : nullptr);
}

const char* wwGameLastFault(const WwGame* game)
{
    thread_local std::string latest;
    return (latest = game->lastFault()).c_str();
}

bool wwGameLoadFrom(WwGame* game, const char* folder, WwFileReader reader, void* data, bool allowsMissing,
                    const char** message)
{
    using enum ww::Game::Missing;
    const auto read = [=](const std::string& path) {
        WwFile file;
        return reader != nullptr && reader(path.c_str(), &file, data) ? std::move(file.bytes) : std::nullopt;
    };
    return toC(game->load(std::string(viewOfC(folder)), read, allowsMissing ? Allow : Refuse), message);
}

void wwFileGive(WwFile* file, const char* bytes, int size)
{
    file->bytes = size > 0 ? std::string(bytes, size) : std::string();
}

bool wwGameLoad(WwGame* game, const char* folder, bool allowsMissing, const char** message)
{
    using enum ww::Game::Missing;
    return toC(game->load(pathOfC(folder), allowsMissing ? Allow : Refuse), message);
}

bool wwGameHasExportChanged(const WwGame* game)
{
    return game->hasExportChanged();
}

double wwGameTickRate(const WwGame* game)
{
    return game->tickRate();
}

int wwGameEntity(const WwGame* game, const char* name)
{
    return game->entity(viewOfC(name)).id;
}

const char* wwGameNameOf(const WwGame* game, int entity)
{
    const char* leased = ww::Internals::of<ww::Game>(*game)->names.leasedNameOf(entity);
    return leased != nullptr ? leased : lasting(game->nameOf({entity}));
}

const char* wwGameConfig(const WwGame* game, const char* path)
{
    const ww::Node node = nodeAt(*game, viewOfC(path));
    return node ? lasting(node.text()) : nullptr;
}

const char* wwGameConfigKey(const WwGame* game, const char* path, int index)
{
    const ww::Node node = nodeAt(*game, viewOfC(path));
    if (!hasIndex(node, index))
        return nullptr;
    const std::string key = node[static_cast<std::size_t>(index)].key();
    return lasting(key.empty() ? std::to_string(index) : key);
}

WwNpc* wwCallNpc(WwCall* call)
{
    return knownHandleOf(call->npc, &call->npc);
}

const char* wwCallName(const WwCall* call)
{
    return lasting(call->call.name());
}

const char* wwCallState(const WwCall* call)
{
    return lasting(call->call.state());
}

WwValue wwCallArgument(const WwCall* call, const char* parameter)
{
    return toC(call->call[viewOfC(parameter)]);
}

WwValue wwCallArgumentAt(const WwCall* call, int index)
{
    return toC(call->call[static_cast<std::size_t>(index)]);
}

double* wwCallMemory(const WwCall* call)
{
    return call->call.memory();
}

void wwCallAnswer(WwCall* call, const WwValue* answer)
{
    call->answer = fromC(*answer);
}

void wwCallReport(const WwCall* call, int status)
{
    call->call.report(
        static_cast<ww::Call::Status>(status == WwSucceeded || status == WwRunning ? status : WwFailed));
}

bool wwCallDatum(const WwCall* call, int index, WwDatum* datum)
{
    const ww::EventData data = call->call.data();
    if (!hasIndex(data, index))
        return false;
    *datum = {lasting(data[index].first), toC(data[index].second)};
    return true;
}

WwValue wwCallStandard(const WwCall* call, const char* name, const WwValue* arguments, int count)
{
    std::vector<ww::Value> given(std::max(count, 0));
    for (int index = 0; index < count; ++index)
        given[index] = fromC(arguments[index]);
    return toC(name != nullptr ? call->call.standard(name, given) : call->call.standard());
}

void wwCallExplain(const WwCall* call, const char* reason)
{
    call->call.explain(std::string(viewOfC(reason)));
}

WwNpc* wwNpcNew(const WwGame* game, const char* name, const char* behavior)
{
    return newHandleOf(game->spawn(viewOfC(name), viewOfC(behavior)));
}

WwNpc* wwNpcFromSpawn(const WwGame* game, const WwLevel* level, const char* name)
{
    return newHandleOf(game->spawn(*level, viewOfC(name)));
}

void wwNpcFree(WwNpc* npc)
{
    if (npc == nullptr || ww::Internals::of<ww::Npc>(*npc)->ownedHandleInC)
        return;
    ww::Internals::of<ww::Npc>(*npc)->handleInC = nullptr;
    delete npc;
}

int wwNpcEntity(const WwNpc* npc)
{
    return npc->entity().id;
}

const char* wwNpcBehavior(const WwNpc* npc)
{
    return lasting(npc->behavior());
}

void wwNpcStart(WwNpc* npc)
{
    npc->start();
}

void wwNpcTick(WwNpc* npc)
{
    npc->tick();
}

const char* wwNpcState(const WwNpc* npc)
{
    return lasting(npc->state());
}

const char* wwNpcLeaf(const WwNpc* npc, int index)
{
    const std::vector<std::string> leaves = npc->leaves();
    return hasIndex(leaves, index) ? lasting(leaves[index]) : nullptr;
}

bool wwNpcIsIn(const WwNpc* npc, const char* path)
{
    return npc->isIn(viewOfC(path));
}

bool wwNpcHasStopped(const WwNpc* npc)
{
    return npc->hasStopped();
}

WwValue wwNpcVariable(const WwNpc* npc, const char* name)
{
    return toC(npc->variable(viewOfC(name)));
}

bool wwNpcSetVariable(WwNpc* npc, const char* name, const WwValue* value)
{
    return npc->setVariable(viewOfC(name), fromC(*value));
}

void wwNpcSend(WwNpc* npc, const char* event, int sender, double lifetime, WwVec3 position)
{
    wwNpcSendWithData(npc, event, sender, lifetime, position, nullptr, 0);
}

void wwNpcSendWithData(WwNpc* npc, const char* event, int sender, double lifetime, WwVec3 position,
                       const WwDatum* carried, int count)
{
    ww::Event sent{std::string(viewOfC(event)), {sender}, lifetime, fromC(position)};
    for (int index = 0; index < count; ++index)
        sent.data.emplace_back(viewOfC(carried[index].name), fromC(carried[index].value));
    npc->send(sent);
}

int wwNpcSave(WwNpc* npc, char* bytes, int room)
{
    return copyIfItFits(npc->save(), bytes, room);
}

bool wwNpcRestore(WwNpc* npc, const char* bytes, int size)
{
    return size > 0 && npc->restore({bytes, static_cast<std::size_t>(size)});
}

void wwNpcSetUserData(WwNpc* npc, void* data)
{
    npc->setUserData(data);
}

void* wwNpcUserData(const WwNpc* npc)
{
    return npc->userData();
}
