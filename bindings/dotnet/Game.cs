using System;
using System.Runtime.InteropServices;

namespace Waywright
{
    /// <summary>An export, and the game's actions and senses. Its worlds may outlive it.</summary>
    public sealed class Game : IDisposable
    {
        private readonly GameHandle _game = Native.wwGameNew();
        private readonly Log _log = new();

        public double TickRate => Native.wwGameTickRate(_game);

        public bool HasExportChanged => Native.wwGameHasExportChanged(_game);

        /// <summary>It takes effect at the next Load, as do OnSense and OnRayCast.</summary>
        public void OnAction(string name, ActionFunction action) => Native.wwGameOnActionOwning(
            _game, name, Callback.Act, Callback.Hold(action, $"the action '{name}'", _log), Callback.Destroy);

        public void OnSense(string name, ValueKind gives, SenseFunction sense) => Native.wwGameOnSenseOwning(
            _game, name, (int)gives, Callback.Sense, Callback.Hold(sense, $"the sense '{name}'", _log, gives),
            Callback.Destroy);

        public void OnRayCast(RayCastFunction cast) =>
            Native.wwGameOnRayCast(_game, Callback.CastRay, Callback.Hold(cast, "the ray cast", _log), Callback.Destroy);

        /// <summary>Without a listener, faults go to standard error.</summary>
        public void OnLog(LogListener listener)
        {
            Native.wwGameOnLog(_game, Callback.TellLog, Callback.Hold(listener, "", _log), Callback.Destroy);
            _log.Listener = listener;
        }

        public void Load(string folder, bool allowsMissing = false) =>
            Texts.Require(Native.wwGameLoad(_game, folder, allowsMissing, out IntPtr message), message);

        /// <summary>Through the game's own reader, which gives null for a file that it lacks.</summary>
        public void Load(string folder, Func<string, byte[]?> read, bool allowsMissing = false)
        {
            IntPtr held = Callback.Hold(read, "the reader", _log);
            try
            {
                Texts.Require(
                    Native.wwGameLoadFrom(_game, folder, Callback.Read, held, allowsMissing, out IntPtr message), message);
            }
            finally
            {
                Callback.Destroy(held);
            }
        }

        /// <summary>With no level, it is the start level.</summary>
        public World OpenWorld(string? level = null, ulong seed = 1)
        {
            WorldHandle world = Native.wwWorldOpen(_game, level, seed);
            Texts.Require(!world.IsInvalid, Native.wwGameLastFault(_game));
            return new World(world, _log);
        }

        public string NameOf(Entity entity) => Texts.Of(Native.wwGameNameOf(_game, entity.Id));

        /// <summary>A part of game.yaml, such as "levels/yard/props/0/name"; null if it is missing.</summary>
        public string? Config(string path) => Marshal.PtrToStringUTF8(Native.wwGameConfig(_game, path));

        /// <summary>The key or index of an entry of that part; null past the last.</summary>
        public string? ConfigKey(string path, int index) => Marshal.PtrToStringUTF8(Native.wwGameConfigKey(_game, path, index));

        public void Dispose() => _game.Dispose();
    }
}
