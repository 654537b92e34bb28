// Runs the case that the command line names on an export, and prints what it gives.

using System.Runtime.CompilerServices;
using System.Text.Json;
using Waywright;

string folder = args[1];
using var game = new Game();
var faults = new List<string>();
game.OnLog((isFault, text, _) =>
{
    if (isFault)
        faults.Add(text);
});
Func<object> run = args[0] switch
{
    "hash" => Hash,
    "allocations" => Allocations,
    "exceptions" => Exceptions,
    "values" => Values,
    _ => Lifetimes,
};
Console.WriteLine(JsonSerializer.Serialize(run()));

object Hash()
{
    game.Load("pak:", path => File.ReadAllBytes(folder + path["pak:".Length..]));
    using World world = game.OpenWorld(seed: 7);
    world.Advance(10);
    return world.Hash.ToString("x16", null);
}

object Allocations()
{
    long calls = 0;
    game.OnAction("follow_route", call =>
    {
        calls += call.State.Length > 0 && ++call.Memory[0] > 0 ? 1 : 0;
        call.Standard();
    });
    game.OnSense("can_hear", ValueKind.Boolean, call =>
    {
        call.Explain("it is quiet");
        return !call["target"].Entity.IsNone && call.Standard().Boolean;
    });
    game.OnRayCast((_, _, _) => calls % 7 == 0 ? 0.5 : null);
    game.Load(folder);
    using World world = game.OpenWorld();
    int told = 0;
    world.OnTransition((_, _, _) => ++told);
    world.OnEvent((_, _, _) => ++told);
    world.OnHit((_, _, _, _) => ++told);
    byte[] start = world.Save();
    var entities = new List<Entity>();
    long allocated = 0;
    // The first round meets each name.
    for (int round = 0; round < 2; ++round)
    {
        world.Restore(start);
        (calls, told) = (0, 0);
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int tick = 0; tick < 600; ++tick)
        {
            world.SetPose(world.Find("player"), new Vec3(24, 1, 29), 90);
            world.Step();
            world.GetEntities(entities);
            foreach (Entity entity in entities)
                _ = (world.GetPose(entity), world.GetIntent(entity), world.GetState(entity), game.NameOf(entity));
            world.SetVariable(world.Find("Ash"), "health", world.GetVariable(world.Find("Ash"), "health"));
        }
        allocated = GC.GetAllocatedBytesForCurrentThread() - before;
    }
    return new { allocated, called = calls > 50 && told > 5 };
}

object Exceptions()
{
    game.OnAction("follow_route", _ => throw new InvalidOperationException("no legs"));
    game.OnSense("can_hear", ValueKind.Boolean, _ => throw new InvalidOperationException("no ears"));
    game.Load(folder);
    using World world = game.OpenWorld();
    world.OnTransition((_, _, _) => throw new InvalidOperationException("no news"));
    world.Tell(world.Find("Ash"), "alarm");
    world.Advance(10);
    return new { world.Tick, faults = faults.Select(fault => fault.Split('\n')[0]).Distinct().Order() };
}

object Values()
{
    game.Load(folder);
    using World world = game.OpenWorld();
    Entity added = world.Spawn("Zoë", "guard", new Vec3(5, 1, 31), 90, team: "guards", agent: "person");
    world.SetVariable(added, "lead", new Vec3(1, 2, 3));
    world.SetVariable(added, "team.leader", world.Find("Bo"));
    Pose pose = world.GetPose(added);
    world.SetDoorOpen("vault_door", true);
    world.Step();
    return new object[]
    {
        game.NameOf(added), pose.At.ToString(), Math.Round(pose.Facing), world.GetVariable(added, "lead").Position.ToString(),
        game.NameOf(world.GetVariable(added, "team.leader").Entity), world.IsIn(added, "on_duty"), world.Despawn(added),
        world.Find("Zoë").IsNone, world.IsDoorOpen("vault_door"), game.Config("tick_rate")!, world.LevelName,
        Refusal(() => game.OpenWorld("manoor")), Refusal(() => world.Restore([])),
    };
}

object Lifetimes()
{
    WeakReference captured = AbandonWorld(folder);
    game.Load(folder);
    World world = game.OpenWorld();
    game.Dispose();
    world.OnTransition((_, _, _) => world.Dispose());
    world.Tell(world.Find("Ash"), "alarm");
    for (int round = 0; round < 3; ++round)
    {
        GC.Collect();
        GC.WaitForPendingFinalizers();
    }
    return new { advanced = world.Advance(10), afterwards = Refusal(world.Step).Split('.')[0], leaks = captured.IsAlive };
}

[MethodImpl(MethodImplOptions.NoInlining)]
static WeakReference AbandonWorld(string folder)
{
    var captured = new object();
    var abandoned = new Game();
    abandoned.OnAction("follow_route", _ => GC.KeepAlive(captured));
    abandoned.Load(folder);
    abandoned.OpenWorld().Step();
    return new WeakReference(captured);
}

static string Refusal(Action attempt)
{
    try
    {
        attempt();
        return "none";
    }
    catch (Exception thrown) when (thrown is WaywrightException or ObjectDisposedException)
    {
        return thrown is WaywrightException ? thrown.Message : "disposed";
    }
}
