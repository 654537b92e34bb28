using System;
using System.Runtime.InteropServices;

namespace Waywright
{
    public delegate void ActionFunction(Call call);
    public delegate Value SenseFunction(Call call);
    /// <summary>Gives the fraction of the way at which it meets something, or null.</summary>
    public delegate double? RayCastFunction(Vec3 from, Vec3 to, Passing passing);
    public delegate void LogListener(bool isFault, string text, Entity entity);
    public delegate void TransitionListener(Entity npc, string from, string to);
    public delegate void EventListener(string name, Entity sender, Vec3 position);
    public delegate void HitListener(Entity attacker, Entity target, double damage, double healthLeft);

    internal sealed class Log
    {
        public LogListener? Listener { get; set; }

        public void Write(bool isFault, string text, Entity entity)
        {
            try
            {
                if (Listener != null)
                    Listener(isFault, text, entity);
                else if (isFault)
                    Console.Error.WriteLine(text);
            }
            catch (Exception thrown)
            {
                Console.Error.WriteLine($"the log's listener threw {thrown}");
            }
        }
    }

    /// <summary>One of the game's functions. No exception may unwind through the library, so each becomes a fault.</summary>
    internal sealed unsafe class Callback
    {
        public static readonly Native.Destroy Destroy = data => GCHandle.FromIntPtr(data).Free();

        public static readonly Native.Function Act = (call, data) =>
            Run(data, call, static (ActionFunction act, IntPtr open) => act(new Call(open)));

        public static readonly Native.Function Sense = (call, data) =>
        {
            Answer(call, new Value(Of(data)._gives));
            Run(data, call, static (SenseFunction sense, IntPtr open) => Answer(open, sense(new Call(open))));
        };

        public static readonly Native.RayCast CastRay = (from, to, passing, fraction, _, data) =>
        {
            *fraction = double.NaN;
            Run(data, (from, to, passing, (IntPtr)fraction),
                static (RayCastFunction cast, (Vec3 From, Vec3 To, Passing Passing, IntPtr Fraction) ray) =>
                    *(double*)ray.Fraction = cast(ray.From, ray.To, ray.Passing) ?? double.NaN);
            return double.IsNaN(*fraction) ? (byte)0 : (byte)1;
        };

        public static readonly Native.FileReader Read = (path, file, data) =>
        {
            byte isRead = 0;
            Run(data, Marshal.PtrToStringUTF8(path), (Func<string, byte[]?> read, string name) =>
            {
                if (read(name) is not byte[] content)
                    return;
                fixed (byte* bytes = content)
                    Native.wwFileGive(file, bytes, content.Length);
                isRead = 1;
            });
            return isRead;
        };

        public static readonly Native.LogListener TellLog = (isFault, text, entity, data) =>
            Of(data)._log.Write(isFault != 0, Texts.Of(text), new Entity(entity));

        public static readonly Native.TransitionListener TellTransition = (npc, from, to, data) =>
            Run(data, (new Entity(npc), Texts.Of(from), Texts.Of(to)),
                static (TransitionListener tell, (Entity Npc, string From, string To) taken) =>
                    tell(taken.Npc, taken.From, taken.To));

        public static readonly Native.EventListener TellEvent = (name, sender, position, data) =>
            Run(data, (Texts.Of(name), new Entity(sender), position),
                static (EventListener tell, (string Name, Entity Sender, Vec3 Position) raised) =>
                    tell(raised.Name, raised.Sender, raised.Position));

        public static readonly Native.HitListener TellHit = (attacker, target, damage, healthLeft, data) =>
            Run(data, (new Entity(attacker), new Entity(target), damage, healthLeft),
                static (HitListener tell, (Entity Attacker, Entity Target, double Damage, double Left) hit) =>
                    tell(hit.Attacker, hit.Target, hit.Damage, hit.Left));

        private readonly Delegate _function;
        private readonly string _title;
        private readonly Log _log;
        private readonly ValueKind _gives;

        private Callback(Delegate function, string title, Log log, ValueKind gives) =>
            (_function, _title, _log, _gives) = (function, title, log, gives);

        /// <summary>It lasts until it is given to <see cref="Destroy"/>.</summary>
        public static IntPtr Hold(Delegate function, string title, Log log, ValueKind gives = default) =>
            GCHandle.ToIntPtr(GCHandle.Alloc(
                new Callback(function ?? throw new ArgumentNullException(nameof(function)), title, log, gives)));

        private static Callback Of(IntPtr data) => (Callback)GCHandle.FromIntPtr(data).Target;

        private static void Run<TFunction, TArguments>(IntPtr data, TArguments arguments, Action<TFunction, TArguments> run)
            where TFunction : Delegate
        {
            Callback callback = Of(data);
            try
            {
                run((TFunction)callback._function, arguments);
            }
            catch (Exception thrown)
            {
                callback._log.Write(true, $"{callback._title} threw {thrown}", default);
            }
        }

        private static void Answer(IntPtr call, in Value value)
        {
            var answer = new NativeValue(value);
            Native.wwCallAnswer(call, &answer);
            answer.Dispose();
        }
    }
}
