using System;
using System.Runtime.InteropServices;

// The analyzer does not know LPUTF8Str.
#pragma warning disable CA2101

namespace Waywright
{
    /// <summary>The functions of runtime_c.h that the binding uses.</summary>
    internal static unsafe class Native
    {
        private const string Library = "waywright";
        private const UnmanagedType Utf8 = UnmanagedType.LPUTF8Str;
        private const UnmanagedType CBool = UnmanagedType.I1;

        public delegate void Function(IntPtr call, IntPtr data);
        public delegate void Destroy(IntPtr data);
        public delegate byte RayCast(Vec3 from, Vec3 to, Passing passing, double* fraction, IntPtr name, IntPtr data);
        public delegate byte FileReader(IntPtr path, IntPtr file, IntPtr data);
        public delegate void LogListener(byte isFault, IntPtr text, int entity, IntPtr data);
        public delegate void TransitionListener(int npc, IntPtr from, IntPtr to, IntPtr data);
        public delegate void EventListener(IntPtr name, int sender, Vec3 position, IntPtr data);
        public delegate void HitListener(int attacker, int target, double damage, double healthLeft, IntPtr data);

        [DllImport(Library)]
        public static extern GameHandle wwGameNew();

        [DllImport(Library)]
        public static extern void wwGameFree(IntPtr game);

        [DllImport(Library)]
        public static extern void wwGameOnActionOwning(GameHandle game, [MarshalAs(Utf8)] string? name, Function action, IntPtr data, Destroy destroy);

        [DllImport(Library)]
        public static extern void wwGameOnSenseOwning(GameHandle game, [MarshalAs(Utf8)] string? name, int type, Function sense, IntPtr data, Destroy destroy);

        [DllImport(Library)]
        public static extern void wwGameOnRayCast(GameHandle game, RayCast function, IntPtr data, Destroy destroy);

        [DllImport(Library)]
        public static extern void wwGameOnLog(GameHandle game, LogListener listener, IntPtr data, Destroy destroy);

        [DllImport(Library)]
        public static extern IntPtr wwGameLastFault(GameHandle game);

        [DllImport(Library)]
        [return: MarshalAs(CBool)]
        public static extern bool wwGameLoad(GameHandle game, [MarshalAs(Utf8)] string? folder, [MarshalAs(CBool)] bool allowsMissing, out IntPtr message);

        [DllImport(Library)]
        [return: MarshalAs(CBool)]
        public static extern bool wwGameLoadFrom(GameHandle game, [MarshalAs(Utf8)] string? folder, FileReader reader, IntPtr data, [MarshalAs(CBool)] bool allowsMissing, out IntPtr message);

        [DllImport(Library)]
        public static extern void wwFileGive(IntPtr file, byte* bytes, int size);

        [DllImport(Library)]
        [return: MarshalAs(CBool)]
        public static extern bool wwGameHasExportChanged(GameHandle game);

        [DllImport(Library)]
        public static extern double wwGameTickRate(GameHandle game);

        [DllImport(Library)]
        public static extern IntPtr wwGameNameOf(GameHandle game, int entity);

        [DllImport(Library)]
        public static extern IntPtr wwGameConfig(GameHandle game, [MarshalAs(Utf8)] string? path);

        [DllImport(Library)]
        public static extern IntPtr wwGameConfigKey(GameHandle game, [MarshalAs(Utf8)] string? path, int index);

        [DllImport(Library)]
        public static extern IntPtr wwCallNpc(IntPtr call);

        [DllImport(Library)]
        public static extern IntPtr wwCallState(IntPtr call);

        [DllImport(Library)]
        public static extern NativeValue wwCallArgument(IntPtr call, [MarshalAs(Utf8)] string? parameter);

        [DllImport(Library)]
        public static extern double* wwCallMemory(IntPtr call);

        [DllImport(Library)]
        public static extern void wwCallAnswer(IntPtr call, NativeValue* answer);

        [DllImport(Library)]
        public static extern void wwCallReport(IntPtr call, int status);

        [DllImport(Library)]
        public static extern NativeValue wwCallStandard(IntPtr call, [MarshalAs(Utf8)] string? name, NativeValue* arguments, int count);

        [DllImport(Library)]
        public static extern void wwCallExplain(IntPtr call, [MarshalAs(Utf8)] string? reason);

        [DllImport(Library)]
        public static extern WorldHandle wwWorldOpen(GameHandle game, [MarshalAs(Utf8)] string? level, ulong seed);

        [DllImport(Library)]
        public static extern void wwWorldFree(IntPtr world);

        [DllImport(Library)]
        public static extern LevelHandle wwWorldLevel(WorldHandle world);

        [DllImport(Library)]
        public static extern long wwWorldTick(WorldHandle world);

        [DllImport(Library)]
        public static extern ulong wwWorldHash(WorldHandle world);

        [DllImport(Library)]
        public static extern void wwWorldSetThreads(WorldHandle world, int threads);

        [DllImport(Library)]
        public static extern void wwWorldStep(WorldHandle world);

        [DllImport(Library)]
        public static extern int wwWorldAdvance(WorldHandle world, double seconds);

        [DllImport(Library)]
        public static extern int wwWorldEntities(WorldHandle world, int* entities, int room);

        [DllImport(Library)]
        public static extern int wwWorldFind(WorldHandle world, [MarshalAs(Utf8)] string? name);

        [DllImport(Library)]
        public static extern IntPtr wwWorldNpc(WorldHandle world, int entity);

        [DllImport(Library)]
        public static extern Pose wwWorldPose(WorldHandle world, int entity);

        [DllImport(Library)]
        public static extern double wwWorldHealth(WorldHandle world, int entity);

        [DllImport(Library)]
        [return: MarshalAs(CBool)]
        public static extern bool wwWorldSetHealth(WorldHandle world, int entity, double health);

        [DllImport(Library)]
        [return: MarshalAs(CBool)]
        public static extern bool wwWorldCrouches(WorldHandle world, int entity);

        [DllImport(Library)]
        public static extern IntPtr wwWorldOccupiedPlace(WorldHandle world, int entity);

        [DllImport(Library)]
        [return: MarshalAs(CBool)]
        public static extern bool wwWorldSetPose(WorldHandle world, int entity, Vec3 at, double facing, [MarshalAs(CBool)] bool sneaks);

        [DllImport(Library)]
        [return: MarshalAs(CBool)]
        public static extern bool wwWorldRelease(WorldHandle world, int entity);

        [DllImport(Library)]
        public static extern Intent wwWorldIntent(WorldHandle world, int entity);

        [DllImport(Library)]
        [return: MarshalAs(CBool)]
        public static extern bool wwWorldSendTo(WorldHandle world, int entity, Vec3 place);

        [DllImport(Library)]
        [return: MarshalAs(CBool)]
        public static extern bool wwWorldWalk(WorldHandle world, int entity, double heading, [MarshalAs(CBool)] bool sneaks);

        [DllImport(Library)]
        [return: MarshalAs(CBool)]
        public static extern bool wwWorldStand(WorldHandle world, int entity, [MarshalAs(CBool)] bool sneaks);

        [DllImport(Library)]
        [return: MarshalAs(CBool)]
        public static extern bool wwWorldHold(WorldHandle world, int entity, int run, int climb, [MarshalAs(CBool)] bool jumps);

        [DllImport(Library)]
        [return: MarshalAs(CBool)]
        public static extern bool wwWorldThrowNoise(WorldHandle world, int entity, Vec3 place);

        [DllImport(Library)]
        [return: MarshalAs(CBool)]
        public static extern bool wwWorldAttack(WorldHandle world, int entity);

        [DllImport(Library)]
        [return: MarshalAs(CBool)]
        public static extern bool wwWorldTell(WorldHandle world, int entity, [MarshalAs(Utf8)] string? eventName);

        [DllImport(Library)]
        [return: MarshalAs(CBool)]
        public static extern bool wwWorldSetDoorOpen(WorldHandle world, [MarshalAs(Utf8)] string? door, [MarshalAs(CBool)] bool isOpen);

        [DllImport(Library)]
        public static extern int wwWorldSpawn(WorldHandle world, in NativeSpawn spawn);

        [DllImport(Library)]
        [return: MarshalAs(CBool)]
        public static extern bool wwWorldDespawn(WorldHandle world, int entity);

        [DllImport(Library)]
        [return: MarshalAs(CBool)]
        public static extern bool wwWorldSetThinkInterval(WorldHandle world, int entity, int ticks);

        [DllImport(Library)]
        [return: MarshalAs(CBool)]
        public static extern bool wwWorldAddObstacle(WorldHandle world, [MarshalAs(Utf8)] string? name, Vec3 at, Vec3 size, Vec3 rotation, [MarshalAs(CBool)] bool blocksSight, [MarshalAs(CBool)] bool blocksSound);

        [DllImport(Library)]
        [return: MarshalAs(CBool)]
        public static extern bool wwWorldRemoveObstacle(WorldHandle world, [MarshalAs(Utf8)] string? name);

        [DllImport(Library)]
        [return: MarshalAs(CBool)]
        public static extern bool wwWorldFillVoxels(WorldHandle world, Vec3 from, Vec3 to, int material);

        [DllImport(Library)]
        public static extern void wwWorldOnTransition(WorldHandle world, TransitionListener listener, IntPtr data, Destroy destroy);

        [DllImport(Library)]
        public static extern void wwWorldOnEvent(WorldHandle world, EventListener listener, IntPtr data, Destroy destroy);

        [DllImport(Library)]
        public static extern void wwWorldOnHit(WorldHandle world, HitListener listener, IntPtr data, Destroy destroy);

        [DllImport(Library)]
        public static extern int wwWorldSave(WorldHandle world, byte* bytes, int room);

        [DllImport(Library)]
        [return: MarshalAs(CBool)]
        public static extern bool wwWorldRestore(WorldHandle world, byte* bytes, int size, out IntPtr message);

        [DllImport(Library)]
        [return: MarshalAs(CBool)]
        public static extern bool wwWorldStartRecording(WorldHandle world, [MarshalAs(Utf8)] string? file, out IntPtr message);

        [DllImport(Library)]
        [return: MarshalAs(CBool)]
        public static extern bool wwWorldStopRecording(WorldHandle world, out IntPtr message);

        [DllImport(Library)]
        [return: MarshalAs(CBool)]
        public static extern bool wwWorldListen(WorldHandle world, [MarshalAs(Utf8)] string? name, [MarshalAs(CBool)] bool isWatchOnly, [MarshalAs(Utf8)] string? address, int port, out IntPtr message);

        [DllImport(Library)]
        public static extern void wwWorldStopListening(WorldHandle world);

        [DllImport(Library)]
        [return: MarshalAs(CBool)]
        public static extern bool wwWorldIsAttached(WorldHandle world);

        [DllImport(Library)]
        [return: MarshalAs(CBool)]
        public static extern bool wwWorldIsPaused(WorldHandle world);

        [DllImport(Library)]
        public static extern int wwNpcEntity(IntPtr npc);

        [DllImport(Library)]
        public static extern IntPtr wwNpcState(IntPtr npc);

        [DllImport(Library)]
        [return: MarshalAs(CBool)]
        public static extern bool wwNpcIsIn(IntPtr npc, [MarshalAs(Utf8)] string? path);

        [DllImport(Library)]
        public static extern NativeValue wwNpcVariable(IntPtr npc, [MarshalAs(Utf8)] string? name);

        [DllImport(Library)]
        [return: MarshalAs(CBool)]
        public static extern bool wwNpcSetVariable(IntPtr npc, [MarshalAs(Utf8)] string? name, NativeValue* value);

        [DllImport(Library)]
        public static extern void wwLevelFree(IntPtr level);

        [DllImport(Library)]
        public static extern IntPtr wwLevelName(LevelHandle level);

        [DllImport(Library)]
        [return: MarshalAs(CBool)]
        public static extern bool wwLevelIsDoorOpen(LevelHandle level, [MarshalAs(Utf8)] string? door);

        [DllImport(Library)]
        public static extern Vec3 wwLevelToWorld(LevelHandle level, Vec3 place);

        [DllImport(Library)]
        public static extern Vec3 wwLevelToPlace(LevelHandle level, Vec3 point);

        [DllImport(Library)]
        public static extern double wwLevelToHeading(LevelHandle level, Vec3 place, Vec3 direction);
    }
}
