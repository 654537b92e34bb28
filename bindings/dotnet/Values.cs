using System;
using System.Runtime.InteropServices;

namespace Waywright
{
    public enum ValueKind { Nothing, Number, Boolean, Text, Position, Entity }

    public enum Move { Walk, Jump, Drop, DropThrough, Climb, Teleport, Fly }

    public enum Passing { Sight, Sound, Movement }

    public enum StepStatus { Succeeded, Running, Failed }

    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Vec3
    {
        public Vec3(double x, double y, double z) => (X, Y, Z) = (x, y, z);

        public double X { get; }
        public double Y { get; }
        public double Z { get; }

        public override string ToString() => FormattableString.Invariant($"{X}, {Y}, {Z}");
    }

    /// <summary>An NPC or the player. The default is none.</summary>
    public readonly struct Entity : IEquatable<Entity>
    {
        private readonly int _idPlusOne;

        internal Entity(int id) => _idPlusOne = id + 1;

        public int Id => _idPlusOne - 1;
        public bool IsNone => _idPlusOne == 0;

        public static bool operator ==(Entity left, Entity right) => left.Equals(right);
        public static bool operator !=(Entity left, Entity right) => !left.Equals(right);

        public bool Equals(Entity other) => Id == other.Id;
        public override bool Equals(object? obj) => obj is Entity other && Equals(other);
        public override int GetHashCode() => Id;
    }

    /// <summary>For a value of another kind, each part is blank.</summary>
    public readonly struct Value
    {
        private readonly string? _text;

        internal Value(ValueKind kind, double number = 0, bool boolean = false, string? text = null,
                       Vec3 position = default, Entity entity = default)
            => (Kind, Number, Boolean, _text, Position, Entity) = (kind, number, boolean, text, position, entity);

        public ValueKind Kind { get; }
        public double Number { get; }
        public bool Boolean { get; }
        public string Text => _text ?? "";
        public Vec3 Position { get; }
        public Entity Entity { get; }

        public static implicit operator Value(double number) => new(ValueKind.Number, number: number);
        public static implicit operator Value(bool boolean) => new(ValueKind.Boolean, boolean: boolean);
        public static implicit operator Value(string text) => new(ValueKind.Text, text: text);
        public static implicit operator Value(Vec3 position) => new(ValueKind.Position, position: position);
        public static implicit operator Value(Entity entity) => new(ValueKind.Entity, entity: entity);
    }

    /// <summary>A place and a heading, and the same two in the game's coordinates.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Pose
    {
        public Vec3 At { get; }
        public double Facing { get; }
        public Vec3 Position { get; }
        public Vec3 Forward { get; }
    }

    /// <summary>What steering wants of a body that the game owns.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Intent
    {
        public Vec3 Velocity { get; }
        public Pose Target { get; }
        public Move Move { get; }
    }

    /// <summary>An export, a level, a save or a file was refused. The message says why.</summary>
    public sealed class WaywrightException : Exception
    {
        public WaywrightException(string message) : base(message) { }
    }
}
