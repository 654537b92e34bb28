using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Waywright
{
    /// <summary>The library's texts are mostly names, so they are kept, and a tick need not make them again.</summary>
    internal static unsafe class Texts
    {
        private const int MostKept = 1 << 16;

        private static readonly Entry?[] Buckets = new Entry?[4096];
        private static int s_count;

        public static string Of(IntPtr text)
        {
            if (text == IntPtr.Zero)
                return "";
            int length = 0;
            uint hash = 0;
            for (byte* next = (byte*)text; *next != 0; ++next, ++length)
                hash = (hash * 31) + *next;
            var bytes = new ReadOnlySpan<byte>((void*)text, length);
            // Entries never change, so threads that race lose at most one from the table.
            ref Entry? first = ref Buckets[hash % Buckets.Length];
            for (Entry? entry = first; entry != null; entry = entry.Next)
            {
                if (bytes.SequenceEqual(entry.Bytes))
                    return entry.Text;
            }
            if (++s_count >= MostKept)
            {
                Array.Clear(Buckets, 0, Buckets.Length);
                s_count = 0;
            }
            var made = new Entry(bytes.ToArray(), first);
            first = made;
            return made.Text;
        }

        public static void Require(bool succeeded, IntPtr message)
        {
            if (!succeeded)
                throw new WaywrightException(Marshal.PtrToStringUTF8(message) ?? "");
        }

        private sealed class Entry
        {
            public Entry(byte[] bytes, Entry? next) => (Bytes, Text, Next) = (bytes, Encoding.UTF8.GetString(bytes), next);

            public byte[] Bytes { get; }
            public string Text { get; }
            public Entry? Next { get; }
        }
    }
}
