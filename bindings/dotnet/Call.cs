using System;

namespace Waywright
{
    /// <summary>One call of an action or a sense. Being a ref struct, it cannot be kept past its function.</summary>
    public readonly unsafe ref struct Call
    {
        private const int MemorySize = 8;

        private readonly IntPtr _call;

        internal Call(IntPtr call) => _call = call;

        public Entity Npc => new(Native.wwNpcEntity(Native.wwCallNpc(Open)));

        public string State => Texts.Of(Native.wwCallState(Open));

        /// <summary>An action's numbers, which are zero when its state starts fresh. A sense has none.</summary>
        public Span<double> Memory
        {
            get
            {
                double* numbers = Native.wwCallMemory(Open);
                return new Span<double>(numbers, numbers != null ? MemorySize : 0);
            }
        }

        private IntPtr Open => _call != IntPtr.Zero ? _call : throw new InvalidOperationException("This is no call.");

        public Value this[string parameter] => Native.wwCallArgument(Open, parameter).ToValue();

        /// <summary>Runs the standard action or sense that this one replaces.</summary>
        public Value Standard() => Native.wwCallStandard(Open, null, null, 0).ToValue();

        public void Report(StepStatus status) => Native.wwCallReport(Open, (int)status);

        /// <summary>The editor's Why shows this.</summary>
        public void Explain(string reason) => Native.wwCallExplain(Open, reason);
    }
}
