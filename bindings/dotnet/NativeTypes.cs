using System;
using System.Runtime.InteropServices;
using Microsoft.Win32.SafeHandles;

namespace Waywright
{
    internal sealed class GameHandle : SafeHandleZeroOrMinusOneIsInvalid
    {
        public GameHandle() : base(true) { }

        protected override bool ReleaseHandle()
        {
            Native.wwGameFree(handle);
            return true;
        }
    }

    internal sealed class WorldHandle : SafeHandleZeroOrMinusOneIsInvalid
    {
        public WorldHandle() : base(true) { }

        protected override bool ReleaseHandle()
        {
            Native.wwWorldFree(handle);
            return true;
        }
    }

    internal sealed class LevelHandle : SafeHandleZeroOrMinusOneIsInvalid
    {
        public LevelHandle() : base(true) { }

        protected override bool ReleaseHandle()
        {
            Native.wwLevelFree(handle);
            return true;
        }
    }

    /// <summary>One that is made from a value must be disposed of; one that the library gives, not.</summary>
    [StructLayout(LayoutKind.Sequential)]
    internal readonly struct NativeValue : IDisposable
    {
        private readonly ValueKind _kind;
        private readonly int _entity;
        private readonly byte _boolean;
        private readonly double _number;
        private readonly Vec3 _position;
        private readonly IntPtr _text;

        public NativeValue(in Value value)
        {
            (_kind, _entity, _number, _position) = (value.Kind, value.Entity.Id, value.Number, value.Position);
            _boolean = value.Boolean ? (byte)1 : (byte)0;
            _text = _kind == ValueKind.Text ? Marshal.StringToCoTaskMemUTF8(value.Text) : IntPtr.Zero;
        }

        public Value ToValue() => new(_kind, _number, _boolean != 0, Texts.Of(_text), _position, new Entity(_entity));

        public void Dispose() => Marshal.FreeCoTaskMem(_text);
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeSpawn
    {
        [MarshalAs(UnmanagedType.LPUTF8Str)] public string Name;
        [MarshalAs(UnmanagedType.LPUTF8Str)] public string? Behavior;
        [MarshalAs(UnmanagedType.LPUTF8Str)] public string? Agent;
        [MarshalAs(UnmanagedType.LPUTF8Str)] public string? Team;
        [MarshalAs(UnmanagedType.LPUTF8Str)] public string? Route;
        public int FirstWaypoint;
        public Vec3 At;
        public double Facing;
    }
}
