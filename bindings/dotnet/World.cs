using System;
using System.Collections.Generic;

namespace Waywright
{
    /// <summary>A level as it runs. Use it on one thread at a time. A method that gives false has logged why.</summary>
    public sealed unsafe class World : IDisposable
    {
        private readonly WorldHandle _world;
        private readonly LevelHandle _level;
        private readonly Log _log;
        private int[] _ids = new int[64];

        internal World(WorldHandle world, Log log) => (_world, _level, _log) = (world, Native.wwWorldLevel(world), log);

        public long Tick => Native.wwWorldTick(_world);
        public ulong Hash => Native.wwWorldHash(_world);
        public string LevelName => Texts.Of(Native.wwLevelName(_level));
        public bool IsAttached => Native.wwWorldIsAttached(_world);
        public bool IsPaused => Native.wwWorldIsPaused(_world);

        public void Step() => Native.wwWorldStep(_world);
        public int Advance(double seconds) => Native.wwWorldAdvance(_world, seconds);
        public void SetThreads(int threads) => Native.wwWorldSetThreads(_world, threads);

        /// <summary>Fills the list anew with everyone who is in the world.</summary>
        public void GetEntities(List<Entity> entities)
        {
            int count = Native.wwWorldEntities(_world, null, 0);
            if (count > _ids.Length)
                _ids = new int[2 * count];
            fixed (int* ids = _ids)
                count = Native.wwWorldEntities(_world, ids, _ids.Length);
            entities.Clear();
            foreach (int id in _ids.AsSpan(0, count))
                entities.Add(new Entity(id));
        }

        public Entity Find(string name) => new(Native.wwWorldFind(_world, name));

        public Entity Spawn(string name, string? behavior, Vec3 at, double facing = 0, string? team = null,
                            string? agent = null, string? route = null) =>
            new(Native.wwWorldSpawn(_world, new NativeSpawn
            {
                Name = name,
                Behavior = behavior,
                Agent = agent,
                Team = team,
                Route = route,
                At = at,
                Facing = facing,
            }));

        public bool Despawn(Entity entity) => Native.wwWorldDespawn(_world, entity.Id);
        public bool SetThinkInterval(Entity entity, int ticks) => Native.wwWorldSetThinkInterval(_world, entity.Id, ticks);

        public Pose GetPose(Entity entity) => Native.wwWorldPose(_world, entity.Id);
        public bool SetPose(Entity entity, Vec3 at, double facing, bool sneaks = false) =>
            Native.wwWorldSetPose(_world, entity.Id, at, facing, sneaks);
        public bool Release(Entity entity) => Native.wwWorldRelease(_world, entity.Id);
        public Intent GetIntent(Entity entity) => Native.wwWorldIntent(_world, entity.Id);
        public double GetHealth(Entity entity) => Native.wwWorldHealth(_world, entity.Id);
        public bool SetHealth(Entity entity, double health) => Native.wwWorldSetHealth(_world, entity.Id, health);
        public bool Crouches(Entity entity) => Native.wwWorldCrouches(_world, entity.Id);
        public string GetOccupiedPlace(Entity entity) => Texts.Of(Native.wwWorldOccupiedPlace(_world, entity.Id));

        /// <summary>This and the next three give a blank for one who has no behavior.</summary>
        public string GetState(Entity entity) => WithNpc(entity, 0, "", static (npc, _) => Texts.Of(Native.wwNpcState(npc)));
        public bool IsIn(Entity entity, string state) =>
            WithNpc(entity, state, false, static (npc, path) => Native.wwNpcIsIn(npc, path));
        public Value GetVariable(Entity entity, string name) =>
            WithNpc(entity, name, default(Value), static (npc, variable) => Native.wwNpcVariable(npc, variable).ToValue());
        public bool SetVariable(Entity entity, string name, Value value) =>
            WithNpc(entity, (name, value), false, static (npc, setting) =>
            {
                var native = new NativeValue(setting.value);
                bool isSet = Native.wwNpcSetVariable(npc, setting.name, &native);
                native.Dispose();
                return isSet;
            });

        public bool SendTo(Entity entity, Vec3 place) => Native.wwWorldSendTo(_world, entity.Id, place);
        public bool Walk(Entity entity, double heading, bool sneaks = false) =>
            Native.wwWorldWalk(_world, entity.Id, heading, sneaks);
        public bool Stand(Entity entity, bool sneaks = false) => Native.wwWorldStand(_world, entity.Id, sneaks);
        public bool Hold(Entity entity, int run, int climb, bool jumps) =>
            Native.wwWorldHold(_world, entity.Id, run, climb, jumps);
        public bool ThrowNoise(Entity entity, Vec3 place) => Native.wwWorldThrowNoise(_world, entity.Id, place);
        public bool Attack(Entity entity) => Native.wwWorldAttack(_world, entity.Id);
        public bool Tell(Entity entity, string eventName) => Native.wwWorldTell(_world, entity.Id, eventName);

        public bool IsDoorOpen(string door) => Native.wwLevelIsDoorOpen(_level, door);
        public bool SetDoorOpen(string door, bool isOpen) => Native.wwWorldSetDoorOpen(_world, door, isOpen);
        public bool AddObstacle(string name, Vec3 at, Vec3 size, Vec3 rotation = default, bool blocksSight = true,
                                bool blocksSound = true) =>
            Native.wwWorldAddObstacle(_world, name, at, size, rotation, blocksSight, blocksSound);
        public bool RemoveObstacle(string name) => Native.wwWorldRemoveObstacle(_world, name);
        public bool FillVoxels(Vec3 from, Vec3 to, int material) => Native.wwWorldFillVoxels(_world, from, to, material);

        public Vec3 ToWorld(Vec3 place) => Native.wwLevelToWorld(_level, place);
        public Vec3 ToPlace(Vec3 point) => Native.wwLevelToPlace(_level, point);
        public double ToHeading(Vec3 place, Vec3 direction) => Native.wwLevelToHeading(_level, place, direction);

        public void OnTransition(TransitionListener listener) =>
            Native.wwWorldOnTransition(_world, Callback.TellTransition, Held(listener), Callback.Destroy);
        public void OnEvent(EventListener listener) =>
            Native.wwWorldOnEvent(_world, Callback.TellEvent, Held(listener), Callback.Destroy);
        public void OnHit(HitListener listener) =>
            Native.wwWorldOnHit(_world, Callback.TellHit, Held(listener), Callback.Destroy);

        public byte[] Save()
        {
            var saved = new byte[Native.wwWorldSave(_world, null, 0)];
            fixed (byte* bytes = saved)
            {
                if (Native.wwWorldSave(_world, bytes, saved.Length) == 0)
                    throw new WaywrightException("the world cannot be saved now; the log says why");
            }
            return saved;
        }

        public void Restore(ReadOnlySpan<byte> saved)
        {
            fixed (byte* bytes = saved)
                Texts.Require(Native.wwWorldRestore(_world, bytes, saved.Length, out IntPtr message), message);
        }

        public void StartRecording(string file) =>
            Texts.Require(Native.wwWorldStartRecording(_world, file, out IntPtr message), message);
        public void StopRecording() => Texts.Require(Native.wwWorldStopRecording(_world, out IntPtr message), message);

        /// <summary>Lets the editor attach; by default only from this machine.</summary>
        public void Listen(string? name = null, bool isWatchOnly = false, string? address = null, int port = 0) =>
            Texts.Require(Native.wwWorldListen(_world, name, isWatchOnly, address, port, out IntPtr message), message);
        public void StopListening() => Native.wwWorldStopListening(_world);

        public void Dispose()
        {
            _level.Dispose();
            _world.Dispose();
        }

        private IntPtr Held(Delegate listener) => Callback.Hold(listener, "a listener", _log);

        private TResult WithNpc<TArgument, TResult>(Entity entity, TArgument argument, TResult blank,
                                                    Func<IntPtr, TArgument, TResult> use)
        {
            // An NPC's handle is the world's, and lasts only as long as that does.
            bool isHeld = false;
            _world.DangerousAddRef(ref isHeld);
            try
            {
                IntPtr npc = Native.wwWorldNpc(_world, entity.Id);
                return npc != IntPtr.Zero ? use(npc, argument) : blank;
            }
            finally
            {
                _world.DangerousRelease();
            }
        }
    }
}
