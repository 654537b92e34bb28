// What a game links. It loads an export and opens a `World`, the same simulation that the editor runs. A game
// with its own movement and senses can tick bare machines instead. See docs/game-integration.md.
// This header needs C++17. It reports a failure by value, and gives the reason to `Game::onLog`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#ifndef WAYWRIGHT_API
#if !defined(_WIN32)
#define WAYWRIGHT_API __attribute__((visibility("default")))
#elif defined(WAYWRIGHT_BUILDS_RUNTIME)
#define WAYWRIGHT_API __declspec(dllexport)
#else
#define WAYWRIGHT_API __declspec(dllimport)
#endif
#endif

#if defined(__GNUC__)
#define WAYWRIGHT_INLINE [[gnu::always_inline]]
#else
#define WAYWRIGHT_INLINE
#endif

namespace waywright::runtime {

/// Unless it says otherwise, a place as the designer writes it: x, y and z in the level's units; on a planet,
/// latitude, longitude and 0; in a side view, x, y and 0. `Level::toWorld` gives the game's coordinates.
struct Vec3 {
    double x = 0;
    double y = 0;
    double z = 0;
};

class World;
struct Internals;

/// Someone or something that behaviors can refer to. A `Game` numbers them from 0, one for each name. One
/// that `World::spawn` makes gets a number of its own, which means nobody once it is despawned.
struct Entity {
    int id = -1; ///< -1 is `none`.

    explicit operator bool() const { return id >= 0; }
    friend bool operator==(Entity a, Entity b) { return a.id == b.id; }
    friend bool operator!=(Entity a, Entity b) { return a.id != b.id; }
};

/// A variable, an argument or the answer of a sense.
class Value {
public:
    enum class Type { Nothing, Number, Boolean, Text, Position, Entity };

    Value() = default;
    template <typename Number,
              typename = std::enable_if_t<std::is_arithmetic_v<Number> && !std::is_same_v<Number, bool>>>
    Value(Number number) : Value(Type::Number, {static_cast<double>(number)})
    {
    }
    Value(bool truth) : Value(Type::Boolean, {truth ? 1.0 : 0.0}) {}
    Value(const void*) = delete; // Or it would become a boolean.
    Value(std::string text) : m_type(Type::Text), m_text(std::move(text)) {}
    Value(std::string_view text) : Value(std::string(text)) {}
    Value(const char* text) : Value(std::string(text != nullptr ? text : "")) {}
    Value(Vec3 position) : Value(Type::Position, position) {}
    Value(Entity entity) : Value(Type::Entity, {static_cast<double>(entity.id)}) {}

    [[nodiscard]] Type type() const { return m_type; }

    // For a value of another type, these give 0, false, empty text, the origin and none.
    [[nodiscard]] double number() const { return m_type == Type::Number ? m_numbers.x : 0; }
    [[nodiscard]] bool boolean() const { return m_type == Type::Boolean && m_numbers.x != 0; }
    [[nodiscard]] std::string text() const { return m_text.value_or(""); }
    [[nodiscard]] Vec3 position() const { return m_type == Type::Position ? m_numbers : Vec3(); }
    [[nodiscard]] Entity entity() const
    {
        return m_type == Type::Entity ? Entity{static_cast<int>(m_numbers.x)} : Entity();
    }

private:
    friend class Call;
    Value(Type type, Vec3 numbers) : m_type(type), m_numbers(numbers) {}

    // Not a variant, which compilers do not see through in a game's functions.
    Type m_type = Type::Nothing;
    Vec3 m_numbers;
    std::optional<std::string> m_text;
};

/// What an event carries. A behavior reads each as `event.NAME`.
using EventData = std::vector<std::pair<std::string, Value>>;

struct Event {
    std::string name;
    Entity sender = {};
    double lifetime = 1; ///< Seconds for which it waits for a transition to take it.
    Vec3 position = {};
    EventData data = {}; ///< At most 8, each of the type that behaviors know its name by.
};

/// One NPC's machine. A copy refers to the same one. Different bare NPCs may be used on different threads at
/// once, but one NPC on only one thread at a time, apart from `send`, `entity`, `name` and `behavior`.
/// A world's NPC is part of that world, which starts, ticks, saves and restores it.
class WAYWRIGHT_API Npc {
public:
    struct Impl;

    [[nodiscard]] Entity entity() const;
    [[nodiscard]] const std::string& name() const;
    [[nodiscard]] const std::string& behavior() const;

    /// Runs the `enter` actions of its first states, if that has not been done. The first tick does it too.
    void start();
    /// To be called `Game::tickRate` times a second. It first takes up a reloaded export.
    void tick();

    /// The path of its innermost active state, such as "combat/chase". Empty until it has started.
    /// Of a parallel state it follows the first region.
    [[nodiscard]] std::string state() const;
    /// The same for each of its regions.
    [[nodiscard]] std::vector<std::string> leaves() const;
    /// Also true for the states around the innermost.
    [[nodiscard]] bool isIn(std::string_view path) const;
    /// Whether it has entered a final state.
    [[nodiscard]] bool hasStopped() const;

    /// Nothing if it has no such variable.
    [[nodiscard]] Value variable(std::string_view name) const;
    /// False if it has no such variable, or the variable has another type.
    bool setVariable(std::string_view name, const Value& value);

    /// It sees the event from its next tick.
    void send(const Event& event);

    /// Its states, variables, timers, events and action memory, as bytes for a saved game. Call these two
    /// between its ticks.
    [[nodiscard]] std::string save();
    /// Goes on from such bytes as from a reload, in this or any later release. False, with nothing changed,
    /// if they are damaged or are of another behavior.
    bool restore(std::string_view saved);

    void setUserData(void* data) { *m_userData = data; }
    [[nodiscard]] void* userData() const { return *m_userData; }

private:
    friend struct Internals;
    explicit Npc(std::shared_ptr<Impl> impl);

    std::shared_ptr<Impl> m_impl;
    void** m_userData;
};

/// One use of an action or a sense. It is valid until the game's function returns.
class WAYWRIGHT_API Call {
public:
    struct Impl;
    enum class Status { Succeeded, Running, Failed };
    static constexpr std::size_t memorySize = 8;

    [[nodiscard]] Npc& npc() const { return *m_npc; }
    [[nodiscard]] const std::string& name() const;

    /// Every parameter has an argument, defaults included. An unknown one gives nothing.
    [[nodiscard]] std::size_t size() const { return m_site->size; }
    WAYWRIGHT_INLINE Value operator[](std::size_t index) const
    {
        if (index >= size())
            return {};
        const auto [slot, type] = m_site->arguments[index];
        const double* numbers = m_slots + slot;
        if (type == Value::Type::Text)
            return textOf(*numbers);
        return {type,
                type == Value::Type::Position ? Vec3{numbers[0], numbers[1], numbers[2]} : Vec3{numbers[0]}};
    }
    Value operator[](std::string_view parameter) const { return (*this)[indexOf(parameter)]; }

    /// The path of the state that runs the action. Empty for the global state, and for a sense.
    [[nodiscard]] const std::string& state() const;
    /// `memorySize` numbers that this action keeps for this NPC: zero when its state starts fresh, and as
    /// they were when it resumes. Null for a sense.
    [[nodiscard]] double* memory() const;

    /// For an action: how it stands. As one of a state's `steps` it is called on each tick while it reports
    /// `Running`. One that does not report has succeeded, or stands as the standard action that it last ran.
    void report(Status status) const;
    /// For `raise`: what the event is to carry.
    [[nodiscard]] EventData data() const;

    /// The NPC's world; nothing for a bare machine. The rest need one.
    [[nodiscard]] std::optional<World> world() const;

    /// Does what would have been done if the game had not replaced this action or sense.
    Value standard() const;

    /// Runs any standard action, which only an action may, or asks any standard sense. Arguments go in the
    /// order of its parameters, and those left out take their defaults.
    Value standard(std::string_view name, const std::vector<Value>& arguments) const;

    /// What Why shows beside a sense's answer or an action's failure, such as "the torch was out".
    void explain(std::string reason) const;

private:
    friend struct Impl;

    /// Arguments are read where the machine has worked them out.
    struct Site {
        struct Argument {
            int slot;
            Value::Type type;
        };
        const Argument* arguments = nullptr;
        std::size_t size = 0;
    };

    explicit Call(Npc& npc) : m_npc(&npc) {}
    [[nodiscard]] std::string textOf(double symbol) const;
    [[nodiscard]] std::size_t indexOf(std::string_view parameter) const;

    Npc* m_npc;
    const Site* m_site = nullptr;
    const double* m_slots = nullptr;
    Impl* m_impl = nullptr;
};

/// A part of `game.yaml`, as it is written there: with an engine preset, a voxel level's positions are the
/// game's, and not places. Asking for a part that is missing gives an empty one.
class WAYWRIGHT_API Node {
public:
    Node() = default;

    explicit operator bool() const { return m_data != nullptr; }
    /// The number of items in a list, or of entries in a map.
    [[nodiscard]] std::size_t size() const;
    Node operator[](std::size_t index) const;
    Node operator[](std::string_view key) const;

    /// Its key in the map that holds it.
    [[nodiscard]] std::string key() const;
    [[nodiscard]] std::string text() const;
    [[nodiscard]] double number(double fallback = 0) const;
    [[nodiscard]] bool boolean(bool fallback = false) const;

private:
    friend class Game;
    explicit Node(std::shared_ptr<const void> data) : m_data(std::move(data)) {}

    std::shared_ptr<const void> m_data;
};

struct Spawn {
    std::string name;
    std::string behavior; ///< Empty for the player.
    std::string agent;
    std::string team;
    Vec3 at;
    double facing = 0; ///< A heading in degrees.
    std::string route;
    std::size_t firstWaypoint = 0; ///< An index into the route's waypoints.
};

struct Waypoint {
    Vec3 at;
    double wait = 0; ///< Seconds.
    std::optional<double> face;
    std::string event;
};

struct Route {
    enum class Mode { Loop, BackAndForth, Once };

    Mode mode = Mode::Loop;
    std::vector<Waypoint> waypoints;
};

/// A spot that behaviors name or occupy. One that a prop carries is named `prop.place`.
struct Place {
    std::string name;
    Vec3 at;
    std::optional<double> facing;
    std::vector<std::string> tags;
    int capacity = 1;
};

struct PathPoint {
    enum class Move { Walk, Jump, Drop, DropThrough, Climb, Teleport, Fly };

    Vec3 at;
    Move move = Move::Walk; ///< How it is reached from the point before.
    bool endsMove = true;   ///< False within a move of a side view, such as on the arc of a jump.
    double seconds = 0;     ///< In a side view, how long the move takes that ends here.
};

struct Path {
    bool found = false;
    std::string reason; ///< Why not.
    double cost = 0;    ///< Length times the cost of the ground; in a side view, seconds.
    std::vector<PathPoint> points;
};

/// Whom a path is for.
struct Traveller {
    std::string agent = {}; ///< Empty for the level's.
    std::string team = {};  ///< Closed doors that admit it are no obstacle.
};

/// A level with its navigation built, and its doors. A copy refers to the same one, and any threads may use
/// it at once.
class WAYWRIGHT_API Level {
public:
    struct Impl;
    enum class Kind { Voxel, Planet, SideView };
    enum class Passing { Sight, Sound, Movement };

    [[nodiscard]] const std::string& name() const;
    [[nodiscard]] Kind kind() const;
    [[nodiscard]] std::vector<Spawn> spawns() const;
    [[nodiscard]] std::optional<Route> route(std::string_view name) const;
    [[nodiscard]] std::vector<Place> places() const;

    [[nodiscard]] Path findPath(Vec3 from, Vec3 to, const Traveller& traveller = {}) const;
    /// The same, except that a path which is not `found` has the points and the cost of the way to the
    /// nearest place that can be reached.
    [[nodiscard]] Path findPartialPath(Vec3 from, Vec3 to, const Traveller& traveller = {}) const;
    /// Where it can stand within `range`, at most 64: places about one unit apart, the nearest first. It may
    /// have no path to some.
    [[nodiscard]] std::vector<Vec3> standingPlacesNear(Vec3 place, double range,
                                                       const Traveller& traveller = {}) const;
    /// Whether nothing blocks the line between two points that lie so high above these places.
    [[nodiscard]] bool isClear(Vec3 from, double fromHeight, Vec3 to, double toHeight,
                               Passing passing = Passing::Sight) const;
    /// In a straight line; on a planet, round the globe.
    [[nodiscard]] double distance(Vec3 from, Vec3 to) const;
    [[nodiscard]] bool isInZone(std::string_view zone, Vec3 place) const;
    /// The id of a voxel's material, or 0 for air. It counts voxels: divide a place by `voxelSize`.
    [[nodiscard]] int voxelAt(int x, int y, int z) const;
    [[nodiscard]] double voxelSize() const;

    [[nodiscard]] bool isDoorOpen(std::string_view door) const;
    /// For later paths and lines of sight. False if there is no such door, or if this is a world's level.
    bool setDoorOpen(std::string_view door, bool isOpen);

    /// Between places and the game's coordinates, which are those of the engine preset if the export has one.
    /// On a planet, the world's point lies on the ground.
    [[nodiscard]] Vec3 toWorld(Vec3 place) const;
    [[nodiscard]] Vec3 toPlace(Vec3 point) const;
    /// Between a heading at a place and a unit direction in the game's coordinates.
    [[nodiscard]] Vec3 toDirection(Vec3 place, double heading) const;
    [[nodiscard]] double toHeading(Vec3 place, Vec3 direction) const;

private:
    friend struct Internals;
    explicit Level(std::shared_ptr<Impl> impl) : m_impl(std::move(impl)) {}

    std::shared_ptr<Impl> m_impl;
};

/// How loading or saving went.
struct [[nodiscard]] Report {
    bool succeeded = false;
    std::string message; ///< A line for each fault: `file:line:column: what is wrong`.
    /// Those that behaviors use and the game has not registered.
    std::vector<std::string> missingActions;
    std::vector<std::string> missingSenses;

    explicit operator bool() const { return succeeded; }
};

/// How a world lets an editor attach.
struct ListenOptions {
    std::string name;         ///< In the editor's list of games; the project's by default.
    bool isWatchOnly = false; ///< The editor cannot pause or change anything.
    std::string address;      ///< An IP address of this machine; loopback by default.
    int port = 0;             ///< Any free one by default.
};

/// A level as it plays: its NPCs, their bodies and senses, its doors and its zones. With nothing registered
/// and no input, it is tick for tick what `waywright simulate` runs.
///
/// A copy refers to the same one. Use it and its NPCs on one thread at a time; `level()` may go to any. A
/// change that is asked for from an action or a sense waits until the tick is over, apart from setting a
/// variable and sending an event. A function that gives false or none has logged why.
class WAYWRIGHT_API World {
public:
    struct Impl;

    struct Pose {
        Vec3 at;           ///< A place.
        double facing = 0; ///< A heading in degrees.
        Vec3 position;     ///< The same two in the game's coordinates; `forward` has a length of 1.
        Vec3 forward;
    };

    /// What steering wants of a body on the next tick.
    struct Intent {
        Vec3 velocity;                                ///< In the game's coordinates, a second.
        Pose target;                                  ///< Where that leads, and which way to face.
        PathPoint::Move move = PathPoint::Move::Walk; ///< For a teleport, put the body on the target.
    };

    struct Transition {
        Entity npc;
        std::string from; ///< The paths of its innermost states.
        std::string to;
    };

    struct Hit {
        Entity attacker;
        Entity target;
        double damage = 0;
        double healthLeft = 0;
    };

    /// A box that is put into a voxel level. It is as a prop: `at` is its centre, and `rotation` is in
    /// degrees.
    struct Obstacle {
        std::string name;
        Vec3 at;
        Vec3 size = {1, 1, 1};
        Vec3 rotation = {};
        bool blocksSight = true;
        bool blocksSound = true;
    };

    struct Building {
        std::string name;
        Vec3 at;
        double facing = 0;
        double length = 3;
        double width = 2;
        double height = 3;
    };

    /// As the world has it now, for the game's own paths and lines of sight.
    [[nodiscard]] Level level() const;
    [[nodiscard]] std::int64_t tick() const;
    [[nodiscard]] std::uint64_t hash() const;

    /// The most threads that a tick may use to move bodies; 1 at first. The run is the same with any number,
    /// and the game's code is only ever called on the thread that steps.
    void setThreads(int threads);

    /// Runs one tick. It first takes up a reloaded export.
    void step();
    /// Runs as many whole ticks as are due after so much more time, and gives how many.
    int advance(double seconds);

    /// Everyone who is in it, in the order that they update.
    [[nodiscard]] std::vector<Entity> entities() const;
    [[nodiscard]] Entity find(std::string_view name) const;
    [[nodiscard]] bool contains(Entity entity) const;
    /// Nothing for one without a behavior, such as the player.
    [[nodiscard]] std::optional<Npc> npc(Entity entity) const;

    /// After `advance`, it lies between the last two ticks.
    [[nodiscard]] Pose pose(Entity entity) const;
    [[nodiscard]] double health(Entity entity) const;
    bool setHealth(Entity entity, double health);
    // For its animation: whether it sneaks or crouches, and the place that it has reached and holds, if any.
    [[nodiscard]] bool crouches(Entity entity) const;
    [[nodiscard]] std::string occupiedPlace(Entity entity) const;

    /// From now on the game owns this body, until `release`. Senses and zones go by the pose that it gives.
    bool setPose(Entity entity, Vec3 at, double facing, bool sneaks = false);
    bool release(Entity entity);
    /// For a body that the game owns. One that strays from it, or does not move, is planned for again.
    [[nodiscard]] Intent intent(Entity entity) const;

    // The inputs of a scenario. They apply at the start of the next tick, and Keep as Test can keep them.
    bool sendTo(Entity entity, Vec3 place);
    bool walk(Entity entity, double heading, bool sneaks = false);
    bool stand(Entity entity, bool sneaks = false);
    /// In a side view. `run` and `climb` are -1, 0 or 1.
    bool hold(Entity entity, int run, int climb, bool jumps);
    bool throwNoise(Entity entity, Vec3 place);
    bool attack(Entity entity);
    bool tell(Entity entity, std::string_view event);
    /// A door that would close on somebody waits for them to leave it; so do obstacles and buildings.
    bool setDoorOpen(std::string_view door, bool isOpen);
    bool addBuilding(const Building& building);
    /// A building, a road, or any other structure of a planet.
    bool removeStructure(std::string_view name);

    /// Its name must not be in use. Its machine starts on its first tick, so set its variables before that.
    Entity spawn(const Spawn& spawn);
    /// No `exit` actions run. Whoever refers to it refers to none from the next tick.
    bool despawn(Entity entity);
    /// It senses and tests its transitions only on every nth tick. It still walks and acts on each, so its
    /// timers stay right, and events wait for it.
    bool setThinkInterval(Entity entity, int ticks);

    bool addObstacle(const Obstacle& obstacle);
    bool removeObstacle(std::string_view name);
    /// All the voxels from the one that holds `from` through the one that holds `to`. Material 0 is air.
    bool fillVoxels(Vec3 from, Vec3 to, int material);
    /// On a planet. `cost` is for each unit of its length, 0.05 to 1.
    bool addRoad(std::string_view name, const std::vector<Vec3>& points, double cost = 0.5);

    // Each is called after the tick, and replaces the last one given.
    void onTransition(std::function<void(const Transition&)> listener);
    /// For each event that is raised in the world, whoever hears it: by a behavior, a zone, a waypoint or a
    /// blow.
    void onEvent(std::function<void(const Event&)> listener);
    void onHit(std::function<void(const Hit&)> listener);

    /// The whole world, as bytes for a saved game.
    [[nodiscard]] std::string save() const;
    /// Goes on from a save of this level, in this or any later release, as from a reload. An entity that is
    /// in both keeps its number. If it fails, nothing has changed.
    Report restore(std::string_view saved);

    /// Writes all that happens to a file as it goes, for the editor to open. The name should end in `.wwrun`.
    Report startRecording(const std::filesystem::path& file);
    /// The last copy of the world does this too, as it goes.
    Report stopRecording();

    /// Lets an editor of the same user attach, until `stopListening` or the world's end. What it asks for
    /// happens in `step` and `advance`.
    Report listen(const ListenOptions& options = {});
    void stopListening();
    [[nodiscard]] bool isAttached() const;
    /// While an editor has it paused, `step` and `advance` run only the ticks that it asks for. Go on calling
    /// them, and hold the rest of the game still.
    [[nodiscard]] bool isPaused() const;

private:
    friend struct Internals;
    explicit World(std::shared_ptr<Impl> impl) : m_impl(std::move(impl)) {}

    std::shared_ptr<Impl> m_impl;
};

/// An export, and the game's actions and senses. Any threads may use it at once. Its NPCs and levels may
/// outlive it.
class WAYWRIGHT_API Game {
public:
    struct Impl;
    using Action = std::function<void(const Call&)>;
    using Sense = std::function<Value(const Call&)>;
    using StateLeft = std::function<void(Npc&, const std::string& path)>;

    using TeamVariableSet = std::function<void(Npc&, const std::string& name, const Value& value)>;

    /// What a ray of the game's own meets.
    struct RayHit {
        double fraction = 0; ///< Of the way, from 0 to 1.
        std::string name;    ///< For Why.
    };
    /// Between two points in the game's coordinates.
    using RayCast = std::function<std::optional<RayHit>(Vec3 from, Vec3 to, Level::Passing passing)>;

    /// The bytes of a file, or nothing if it cannot be read.
    using FileReader = std::function<std::optional<std::string>(const std::string& path)>;

    struct LogLine {
        bool isFault =
            false; ///< A mistake of the game's; or else what a world's NPC logs, or its trouble with a path.
        std::string text;
        Entity entity = {};
    };

    /// With `Refuse`, `load` fails for want of an action or a sense that the project declares, and a bare
    /// `spawn` for want of a standard one. With `Allow`, a missing action does nothing, and a missing sense
    /// gives its declared or a blank value. A world has the standard ones in either case.
    enum class Missing { Refuse, Allow };

    Game();

    // These take effect at the next `load`. The functions run on the thread that ticks; if one throws, the
    // rest of that tick is lost. The game keeps them, so one that holds a copy of it, or of its levels or
    // NPCs, keeps it alive for good: capture those by reference.
    void onAction(std::string name, Action action);
    /// `type` is what it gives. An answer of another type is a fault, and counts as blank.
    void onSense(std::string name, Value::Type type, Sense sense);
    /// For a function that gives a number, a bool, a string, a `Vec3` or an `Entity`.
    template <typename Function>
    void onSense(std::string name, Function function)
    {
        using Answer = std::decay_t<std::invoke_result_t<Function&, const Call&>>;
        static_assert(!std::is_same_v<Answer, Value>, "say which Value::Type the sense gives");
        onSense(std::move(name), Value(Answer()).type(), std::move(function));
    }
    /// Called after a state's `exit` actions, so that what the state began can end with it.
    void onStateLeft(StateLeft function);

    /// Called when a bare machine has set a variable of its team, such as "team.alert", for the game to set
    /// it on the other members. A behavior that sets one needs this, as it does its actions. A world shares
    /// by itself.
    void onTeamVariable(TeamVariableSet function);

    /// In a world, sight, hearing and blows then use this in place of the level's own shape.
    void onRayCast(RayCast function);

    /// This one takes effect at once. Without it, each distinct fault goes to standard error.
    void onLog(std::function<void(const LogLine&)> listener);
    /// The text of the latest fault.
    [[nodiscard]] std::string lastFault() const;

    /// Loads an exported folder, or its `game.yaml`. Loading again swaps the new export in under the NPCs and
    /// levels that exist. If it fails, they go on as they were.
    Report load(const std::filesystem::path& folder, Missing missing = Missing::Refuse);
    /// The same through the game's reader, which is given `folder`, a slash, and a path in the export.
    Report load(const std::string& folder, const FileReader& reader, Missing missing = Missing::Refuse);

    /// With no name, it is the start level. Its NPCs have started when it returns.
    [[nodiscard]] std::optional<World> openWorld(std::string_view level = {}, std::uint64_t seed = 1) const;

    /// Whether the export has been written since the last call of `load`. It is cheap enough for every tick.
    [[nodiscard]] bool hasExportChanged() const;

    [[nodiscard]] double tickRate() const;
    [[nodiscard]] Node config() const;

    /// With no name, it is the start level. Each call gives another, with doors of its own. It builds the
    /// navigation unless it can share that of one that is still open.
    [[nodiscard]] std::optional<Level> openLevel(std::string_view name = {}) const;

    /// A bare machine, which has not started. Nothing if there is no such behavior, or it needs what is
    /// missing.
    [[nodiscard]] std::optional<Npc> spawn(std::string_view name, std::string_view behavior) const;
    /// The same for a spawn of a level, with the variables that it overrides.
    [[nodiscard]] std::optional<Npc> spawn(const Level& level, std::string_view name) const;

    /// The same name always gives the same entity. An empty one gives none.
    [[nodiscard]] Entity entity(std::string_view name) const;
    [[nodiscard]] std::string nameOf(Entity entity) const;

private:
    friend struct Internals;
    std::shared_ptr<Impl> m_impl;
};

/// Records what bare NPCs sensed and did, for the editor's timeline. It may begin at any time.
class WAYWRIGHT_API Recorder {
public:
    struct Impl;

    explicit Recorder(const Level& level);

    /// Records the NPC from now on, in place of any other recorder. Call it between the NPC's ticks. False if
    /// it is ticking or belongs to another game, or if its name is that of another NPC that is being
    /// recorded, or has had another behavior.
    bool add(Npc& npc);
    /// Says where an NPC, the player or any other entity stands. Any thread may call it.
    void place(Entity entity, Vec3 at, double facing = 0);
    /// Call it before each tick of the game, while no NPC is ticking. False once the recording is full.
    bool nextTick();

    /// Writes all that it has so far. The name should end in `.wwrun`.
    Report save(const std::filesystem::path& file) const;

private:
    std::shared_ptr<Impl> m_impl;
};

} // namespace waywright::runtime
