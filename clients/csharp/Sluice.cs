// A client of the Sluice fluid simulation server, for Unity and .NET. It is one file so that it can
// be dropped into a project, and needs only the standard library. docs/clients.md is its manual.

using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Net.Http;
using System.Net.WebSockets;
using System.Text;
using System.Threading;
using System.Threading.Tasks;

// The file has no nullable annotations, since older compilers cannot read them.
#if NETCOREAPP3_0_OR_GREATER
#pragma warning disable CS8600, CS8601, CS8602, CS8603, CS8604, CS8618, CS8619, CS8625, CS8629
#endif

namespace Sluice
{
    /// <summary>A refusal, or the code "unavailable" when there is no connection.</summary>
    public sealed class SluiceException : Exception
    {
        public string Code { get; }

        public SluiceException(string code, string message) : base(message)
        {
            Code = code;
        }

        internal static SluiceException From(Json error) =>
            new SluiceException(error["code"].Text, error["message"].Text);

        internal static SluiceException Unavailable(string message) =>
            new SluiceException("unavailable", message);
    }

    /// <summary>Keys and values to send: numbers, text, flags, lists and other maps.</summary>
    public class Map : Dictionary<string, object> { }

    public sealed class Command : Map
    {
        public Command(string op)
        {
            this["op"] = op;
        }
    }

    /// <summary>A trigger was entered or left, or something failed in the world.</summary>
    public sealed class WorldEvent
    {
        /// <summary>The whole of it, as the server sent it.</summary>
        public Json Message { get; }
        public long Seq => (long)Message["seq"].Number;
        public long Tick => (long)Message["tick"].Number;
        public string Trigger => Message["trigger"].Text;
        public bool Entered => Message["edge"].Text == "enter";
        public bool Exited => Message["edge"].Text == "exit";
        public double? Value => Message["value"].Number;
        /// <summary>Null, unless a trigger's command failed or the world stopped.</summary>
        public string Error => Message["error"]["message"].Text;

        internal WorldEvent(Json message)
        {
            Message = message;
        }

        public double? Probe(string name) => Message["probes"][name].Number;
    }

    /// <summary>Where a world stands after a tick.</summary>
    public sealed class Summary
    {
        /// <summary>The whole of it, as the server sent it.</summary>
        public Json Message { get; }
        public long Tick => (long)Message["tick"].Number;
        public double Time => (double)Message["time"].Number;

        internal Summary(Json message)
        {
            Message = message;
        }

        /// <summary>Null if there is no such probe, or it has nothing to measure.</summary>
        public double? Probe(string name) => Message["probes"][name].Number;

        public bool IsEntered(string trigger) => Message["triggers"][trigger].Flag == true;

        /// <summary>Of a body, a gate or something that moves. Null for any other name.</summary>
        public double[] Position(string name) => Message["bodies"][name]["position"].Numbers;

        /// <summary>Likewise, as a quaternion x, y, z, w. A 2D world's turns are about z.</summary>
        public double[] Rotation(string name)
        {
            Json pose = Message["bodies"][name];
            double? angle = pose["rotation"].Number;
            if (angle == null) return pose["quaternion"].Numbers;
            return new[] { 0, 0, Math.Sin(angle.Value / 2), Math.Cos(angle.Value / 2) };
        }
    }

    /// <summary>Closed and Refused are final.</summary>
    public enum Status { Connecting, Open, Reconnecting, Closed, Refused }

    /// <summary>
    /// A connection to one world. When it drops, it comes back by itself as the same player, and
    /// gets the events that it missed. Any thread may send. Handlers run only inside Poll.
    /// </summary>
    public sealed class Client : IDisposable
    {
        const int Protocol = 1;
        const int FirstRetryMs = 250;
        const int LongestRetryMs = 4000;

        static readonly HttpClient Http = new HttpClient { Timeout = TimeSpan.FromSeconds(10) };

        readonly Uri route;
        readonly CancellationTokenSource closing = new CancellationTokenSource();
        readonly TaskCompletionSource<Json> greeted = Link.Promise();
        // The gate guards the fields below it.
        readonly object gate = new object();
        readonly Queue<Action> inbox = new Queue<Action>();
        Summary unseenSummary;
        Command subscription;
        Link link;
        bool isStarted;
        // Only the loop in Run uses these.
        long? receivedSeq;
        string guest;
        int retryMs = FirstRetryMs;

        /// <summary>Each event once, in order. Those that come before a Poll wait for it.</summary>
        public event Action<WorldEvent> EventReceived;
        /// <summary>The newest summary, at most once in a Poll.</summary>
        public event Action<Summary> SummaryReceived;
        /// <summary>The server's "change" message, after each edit.</summary>
        public event Action<Json> Changed;
        public event Action<Status> StatusChanged;
        /// <summary>The new value of IsAvailable.</summary>
        public event Action<bool> AvailabilityChanged;
        /// <summary>The refusal of a Post or of the connection, or a "gap" in the events.</summary>
        public event Action<SluiceException> Failed;

        /// <summary>It is read for each connection, so it may be renewed.</summary>
        public string Token { get; set; }
        /// <summary>The last event that Poll handed out. Set it before Connect to resume.</summary>
        public long? After { get; set; }
        /// <summary>A link that is silent for this long, though asked, counts as dropped.</summary>
        public TimeSpan Patience { get; set; } = TimeSpan.FromSeconds(30);
        public Status Status { get; private set; }
        /// <summary>False while a cluster has lost touch with the world, as of Poll.</summary>
        public bool IsAvailable { get; private set; } = true;
        /// <summary>The last summary that Poll handed out, or null.</summary>
        public Summary Summary { get; private set; }
        /// <summary>The latest connection's first message, with the scene and the player.</summary>
        public Json Hello { get; private set; }

        /// <param name="url">The server's root, such as http://127.0.0.1:8080.</param>
        public Client(string url, string world, string token = null)
        {
            if (!url.StartsWith("http://", StringComparison.Ordinal) &&
                !url.StartsWith("https://", StringComparison.Ordinal))
                throw new ArgumentException("it must start with http:// or https://", nameof(url));
            route = new Uri($"{url.TrimEnd('/')}/v1/worlds/{Uri.EscapeDataString(world)}/");
            Token = token;
        }

        /// <summary>Waits for a server that is down, and fails on a refusal.</summary>
        public Task Connect()
        {
            if (After < 0) throw new ArgumentException("After must be 0 or the Seq of an event");
            lock (gate)
            {
                if (!isStarted)
                {
                    receivedSeq = After;
                    Task.Run(() => Run());
                }
                isStarted = true;
            }
            return greeted.Task;
        }

        /// <summary>
        /// Gives a command's reply. It is never sent again: if the connection drops first, the
        /// task fails with "unavailable", and the command may or may not have been applied.
        /// </summary>
        public async Task<Json> Send(Command command) =>
            (await SendAll(command).ConfigureAwait(false))[0];

        /// <summary>Like Send, for commands that are applied in one tick, all or none.</summary>
        public async Task<Json[]> SendAll(params Command[] commands)
        {
            Link open = OpenLink;
            if (open == null) throw SluiceException.Unavailable("not connected");
            return await open.Ask(commands).ConfigureAwait(false);
        }

        /// <summary>Waits for nothing. A link that is down or stalled drops the commands.</summary>
        public void Post(params Command[] commands)
        {
            Link open = OpenLink;
            if (open != null && !open.IsStalled && commands.Length > 0) open.Write(commands);
        }

        /// <summary>Reads a measure at points. Null is where there is nothing to measure.</summary>
        public async Task<double?[]> Sample(string measure, params double[][] points)
        {
            var command = new Command("sample") { ["measure"] = measure, ["at"] = points };
            Json reply = await Send(command).ConfigureAwait(false);
            return reply["values"].Items.Select(value => value.Number).ToArray();
        }

        /// <summary>Asks for so many summaries a second, on later connections too.</summary>
        public void Subscribe(double summariesPerSecond)
        {
            lock (gate)
            {
                subscription = new Command("subscribe") { ["summary"] = summariesPerSecond };
                link?.Write(subscription);
            }
        }

        /// <summary>Runs the handlers of what has come, on this thread, as from Update.</summary>
        public void Poll()
        {
            int waiting;
            Summary summary;
            lock (gate)
            {
                waiting = inbox.Count;
                summary = unseenSummary;
                unseenSummary = null;
            }
            if (summary != null) Summary = summary;
            // One at a time, so that a handler which throws loses none of the others.
            for (; waiting > 0; waiting--) TakeFromInbox()?.Invoke();
            if (summary != null) SummaryReceived?.Invoke(summary);
        }

        public void Dispose()
        {
            End(Status.Closed, SluiceException.Unavailable("the client was closed"));
            closing.Cancel();
        }

        Link OpenLink
        {
            get { lock (gate) return link; }
        }

        bool HasEnded => Status == Status.Closed || Status == Status.Refused;

        Action TakeFromInbox()
        {
            lock (gate) return inbox.Count > 0 ? inbox.Dequeue() : null;
        }

        void Defer(Action handling)
        {
            lock (gate) inbox.Enqueue(handling);
        }

        void Report(SluiceException failure) => Defer(() => Failed?.Invoke(failure));

        void SetStatus(Status status, Link open = null)
        {
            lock (gate)
            {
                if (HasEnded) return;
                Status = status;
                link = open;
                if (subscription != null) link?.Write(subscription);
                Defer(() => StatusChanged?.Invoke(status));
            }
        }

        void End(Status status, SluiceException cause)
        {
            // Both go into the inbox at once, so that one Poll hands out a refusal and its cause.
            lock (gate)
            {
                if (HasEnded) return;
                SetStatus(status);
                if (status == Status.Refused) Report(cause);
            }
            greeted.TrySetException(cause);
        }

        async Task Run()
        {
            var random = new Random(Guid.NewGuid().GetHashCode());
            while (!HasEnded)
            {
                try
                {
                    CheckToken();
                    using (var attempt = new Link(closing.Token))
                        await attempt.Run(SocketAddress(), Token?.Trim(), Patience, Receive);
                    if (Status == Status.Open) SetStatus(Status.Reconnecting);
                    else if (!HasEnded) await ThrowAnyRefusal();
                }
                catch (Exception error)
                {
                    var refusal = error as SluiceException;
                    End(Status.Refused, refusal ?? new SluiceException("protocol", error.Message));
                }
                if (HasEnded) return;
                // The jitter spreads out the clients of a server that has just come back.
                await Task.Delay(random.Next(retryMs / 2, retryMs));
                retryMs = Math.Min(2 * retryMs, LongestRetryMs);
            }
        }

        // A header with such a token fails as if the server were down.
        void CheckToken()
        {
            if (Token != null && Token.Trim().Any(letter => letter < ' ' || letter > '~'))
                throw new SluiceException("unauthenticated",
                    "the token has characters that no token has");
        }

        Uri SocketAddress()
        {
            string path = "ws?format=json";
            if (guest != null) path += "&guest=" + guest;
            if (receivedSeq != null) path += "&after=" + Json.Write(receivedSeq);
            return new Uri("ws" + route.AbsoluteUri.Substring("http".Length) + path);
        }

        // ClientWebSocket hides why it was refused, so this asks over HTTP.
        async Task ThrowAnyRefusal()
        {
            var address = new Uri(route, guest == null ? "status" : "status?guest=" + guest);
            Json error;
            try
            {
                using (var request = new HttpRequestMessage(HttpMethod.Get, address))
                {
                    if (Token != null)
                        request.Headers.Add("Authorization", "Bearer " + Token.Trim());
                    using (var response = await Http.SendAsync(request, closing.Token))
                    {
                        int status = (int)response.StatusCode;
                        if (status < 400 || status >= 500 || status == 429) return;
                        error = Json.Parse(await response.Content.ReadAsStringAsync())["error"];
                    }
                }
            }
            catch (Exception)
            {
                // The server did not answer, which may pass with time.
                return;
            }
            if (error["code"].Text != null) throw SluiceException.From(error);
        }

        void Receive(Link from, Json message)
        {
            switch (message["type"].Text)
            {
                case "hello":
                    Greet(from, message);
                    break;
                case "event":
                    var happened = new WorldEvent(message);
                    receivedSeq = happened.Seq;
                    Defer(() => HandOut(happened));
                    break;
                case "gap":
                    long lastLost = (long)message["next"].Number - 1;
                    receivedSeq = lastLost;
                    Defer(() => After = lastLost);
                    Report(new SluiceException("gap",
                        $"the events after {message["after"]} are not kept, " +
                        $"and the next is {message["next"]}"));
                    break;
                case "service":
                    Defer(() => SetAvailable(message["available"].Flag == true));
                    break;
                case "summary":
                    lock (gate) unseenSummary = new Summary(message);
                    break;
                case "change":
                    if (Changed != null) Defer(() => Changed?.Invoke(message));
                    break;
                case null:
                    if (message["ok"].Flag == false) Report(SluiceException.From(message["error"]));
                    break;
            }
        }

        void Greet(Link from, Json hello)
        {
            if (hello["protocol"].Number != Protocol)
                throw new SluiceException("protocol",
                    $"the server speaks protocol {hello["protocol"]}, and this client {Protocol}");
            if (receivedSeq == null) After = receivedSeq = (long)hello["seq"].Number;
            retryMs = FirstRetryMs;
            guest = hello["guest"].Text;
            Hello = hello;
            Defer(() => SetAvailable(true));
            SetStatus(Status.Open, from);
            greeted.TrySetResult(hello);
        }

        void SetAvailable(bool isAvailable)
        {
            if (isAvailable == IsAvailable) return;
            IsAvailable = isAvailable;
            AvailabilityChanged?.Invoke(isAvailable);
        }

        void HandOut(WorldEvent happened)
        {
            After = happened.Seq;
            EventReceived?.Invoke(happened);
        }
    }

    /// <summary>One WebSocket, and the commands that wait for replies on it.</summary>
    sealed class Link : IDisposable
    {
        // More than this waiting to be sent means that late strokes would be worse than none.
        const int MaxUnsentBytes = 64 * 1024;
        const int MaxMessageBytes = 1024 * 1024;
        const int MaxCommands = 4096;

        readonly ClientWebSocket socket = new ClientWebSocket();
        readonly CancellationTokenSource ending = new CancellationTokenSource();
        readonly CancellationTokenRegistration onClosing;
        // Locking it also guards the three fields below.
        readonly Dictionary<double, TaskCompletionSource<Json>> waiters =
            new Dictionary<double, TaskCompletionSource<Json>>();
        Task writing = Task.CompletedTask;
        long lastId;
        bool isDisposed;
        int unsentBytes;
        int silentBeats;

        public Link(CancellationToken closing)
        {
            onClosing = closing.Register(ending.Cancel);
        }

        public bool IsStalled => Volatile.Read(ref unsentBytes) > MaxUnsentBytes;

        // A caller's code must not run on the thread that reads the socket.
        public static TaskCompletionSource<Json> Promise() =>
            new TaskCompletionSource<Json>(TaskCreationOptions.RunContinuationsAsynchronously);

        /// <summary>Passes on each message that nobody waits for, until the link fails.</summary>
        public async Task Run(Uri address, string token, TimeSpan patience, Action<Link, Json> pass)
        {
            if (token != null) socket.Options.SetRequestHeader("Authorization", "Bearer " + token);
            var beat = TimeSpan.FromTicks(patience.Ticks / 4);
            using (new Timer(_ => Beat(), null, beat, beat))
            {
                if (!await Succeeds(() => socket.ConnectAsync(address, ending.Token))) return;
                var buffer = new ArraySegment<byte>(new byte[16 * 1024]);
                var text = new MemoryStream();
                while (await Succeeds(() => ReadText(buffer, text)))
                {
                    Json message = Json.Parse(Encoding.UTF8.GetString(text.ToArray()));
                    if (!Settle(message)) pass(this, message);
                }
            }
        }

        public Task<Json[]> Ask(Command[] commands)
        {
            lock (waiters)
            {
                if (isDisposed) throw SluiceException.Unavailable("not connected");
                long firstId = lastId + 1;
                var numbered = commands
                    .Select(each => new Dictionary<string, object>(each) { ["id"] = ++lastId })
                    .ToArray();
                byte[] bytes = Encode(numbered);
                // The server refuses these without their ids, so no reply would come.
                if (bytes.Length > MaxMessageBytes || numbered.Length > MaxCommands)
                    throw new SluiceException("too_large",
                        $"a message has at most {MaxMessageBytes} bytes and {MaxCommands} " +
                        $"commands, and this has {bytes.Length} and {numbered.Length}");
                if (numbered.Length > 0) Enqueue(bytes);
                var replies = new List<Task<Json>>();
                for (long id = firstId; id <= lastId; id++)
                {
                    waiters[id] = Promise();
                    replies.Add(waiters[id].Task);
                }
                return Gather(replies);
            }
        }

        // An array that the server cannot read gets a reply to its first command alone.
        static async Task<Json[]> Gather(List<Task<Json>> replies)
        {
            if (replies.Count > 0) await replies[0].ConfigureAwait(false);
            return await Task.WhenAll(replies).ConfigureAwait(false);
        }

        public void Write(object message) => Enqueue(Encode(message));

        static byte[] Encode(object message) => Encoding.UTF8.GetBytes(Json.Write(message));

        // A ClientWebSocket takes one message at a time.
        void Enqueue(byte[] bytes)
        {
            Interlocked.Add(ref unsentBytes, bytes.Length);
            TaskScheduler pool = TaskScheduler.Default;
            lock (waiters) writing = writing.ContinueWith(_ => WriteNow(bytes), pool).Unwrap();
        }

        public void Dispose()
        {
            onClosing.Dispose();
            ending.Cancel();
            socket.Dispose();
            lock (waiters)
            {
                isDisposed = true;
                foreach (var waiter in waiters.Values)
                    waiter.SetException(SluiceException.Unavailable("the connection closed"));
                waiters.Clear();
            }
        }

        // Each runtime has its own exceptions for a broken socket.
        static async Task<bool> Succeeds(Func<Task> transfer)
        {
            try
            {
                await transfer();
                return true;
            }
            catch (Exception)
            {
                return false;
            }
        }

        async Task WriteNow(byte[] bytes)
        {
            var whole = new ArraySegment<byte>(bytes);
            const WebSocketMessageType type = WebSocketMessageType.Text;
            if (!await Succeeds(() => socket.SendAsync(whole, type, true, ending.Token)))
                ending.Cancel();
            Interlocked.Add(ref unsentBytes, -bytes.Length);
        }

        // Binary messages are frames, which are passed over.
        async Task ReadText(ArraySegment<byte> buffer, MemoryStream text)
        {
            text.SetLength(0);
            while (true)
            {
                WebSocketReceiveResult piece = await socket.ReceiveAsync(buffer, ending.Token);
                Volatile.Write(ref silentBeats, 0);
                if (piece.MessageType == WebSocketMessageType.Close) throw new IOException();
                if (piece.MessageType != WebSocketMessageType.Text) continue;
                text.Write(buffer.Array, 0, piece.Count);
                if (piece.EndOfMessage) return;
            }
        }

        bool Settle(Json message)
        {
            double id = message["id"].Number ?? 0;
            TaskCompletionSource<Json> waiter;
            lock (waiters)
            {
                if (!waiters.TryGetValue(id, out waiter)) return false;
                waiters.Remove(id);
            }
            if (message["ok"].Flag == true) waiter.SetResult(message);
            else waiter.SetException(SluiceException.From(message["error"]));
            return true;
        }

        // A link may die without closing. After a silent beat this asks for any answer, and after
        // three more it gives up.
        void Beat()
        {
            int beats = Interlocked.Increment(ref silentBeats);
            if (beats == 2 && socket.State == WebSocketState.Open)
                Write(new Command("ack") { ["tick"] = 0, ["id"] = 0 });
            if (beats == 5) ending.Cancel();
        }
    }

    /// <summary>
    /// A JSON value. A key or an index that is missing gives a null value, and asking for the
    /// wrong type gives null, so a path needs no checks on the way.
    /// </summary>
    public sealed class Json
    {
        static readonly Json Null = new Json(null);
        static readonly CultureInfo Invariant = CultureInfo.InvariantCulture;

        readonly object value;

        Json(object value)
        {
            this.value = value;
        }

        public bool IsNull => value == null;
        public double? Number => value as double?;
        public bool? Flag => value as bool?;
        public string Text => value as string;
        public IReadOnlyList<Json> Items => value as Json[] ?? Array.Empty<Json>();
        public double[] Numbers =>
            (value as Json[])?.Select(item => item.Number ?? double.NaN).ToArray();
        public IEnumerable<string> Keys =>
            (value as Dictionary<string, Json>)?.Keys ?? Enumerable.Empty<string>();

        public Json this[int index] => index >= 0 && index < Items.Count ? Items[index] : Null;

        public Json this[string key]
        {
            get
            {
                Json found = null;
                (value as Dictionary<string, Json>)?.TryGetValue(key, out found);
                return found ?? Null;
            }
        }

        public override string ToString() => Write(value);

        public static Json Parse(string text) => new Reader(text).ReadDocument();

        public static string Write(object value) => Append(new StringBuilder(), value).ToString();

        static StringBuilder Append(StringBuilder json, object value)
        {
            if (value == null) return json.Append("null");
            if (value is Json) return Append(json, ((Json)value).value);
            if (value is bool) return json.Append((bool)value ? "true" : "false");
            if (value is string) return AppendText(json, (string)value);
            if (value is IDictionary) return AppendMap(json, (IDictionary)value);
            if (value is IEnumerable) return AppendList(json, (IEnumerable)value);
            if (value is float || value is double) return AppendReal(json, (IConvertible)value);
            if (value is decimal || (value.GetType().IsPrimitive && !(value is char)))
                return json.Append(Convert.ToString(value, Invariant));
            throw new ArgumentException(
                $"a {value.GetType()} cannot be sent: give numbers, text, flags, lists and maps");
        }

        // A float is written as itself, so that 0.1f is 0.1 and does not pass a limit of 0.1.
        static StringBuilder AppendReal(StringBuilder json, IConvertible real)
        {
            double number = real.ToDouble(Invariant);
            if (double.IsNaN(number) || double.IsInfinity(number))
                throw new ArgumentException($"{number.ToString(Invariant)} cannot be sent");
            return json.Append(((IFormattable)real).ToString("R", Invariant));
        }

        static StringBuilder AppendText(StringBuilder json, string text)
        {
            json.Append('"');
            foreach (char letter in text)
            {
                if (letter >= ' ' && letter != '"' && letter != '\\') json.Append(letter);
                else json.Append("\\u").Append(((int)letter).ToString("x4", Invariant));
            }
            return json.Append('"');
        }

        static StringBuilder AppendMap(StringBuilder json, IDictionary map)
        {
            json.Append('{');
            string comma = "";
            foreach (DictionaryEntry entry in map)
            {
                AppendText(json.Append(comma), Convert.ToString(entry.Key, Invariant));
                Append(json.Append(':'), entry.Value);
                comma = ",";
            }
            return json.Append('}');
        }

        static StringBuilder AppendList(StringBuilder json, IEnumerable list)
        {
            json.Append('[');
            string comma = "";
            foreach (object item in list)
            {
                Append(json.Append(comma), item);
                comma = ",";
            }
            return json.Append(']');
        }

        sealed class Reader
        {
            const int MaxDepth = 64;

            readonly string text;
            int at;

            public Reader(string text)
            {
                this.text = text;
            }

            public Json ReadDocument()
            {
                Json document = ReadValue(0);
                SkipSpace();
                if (at < text.Length) throw Expected("the end");
                return document;
            }

            Json ReadValue(int depth)
            {
                if (depth > MaxDepth) throw Expected("less nesting");
                if (Take("{")) return new Json(ReadMap(depth));
                if (Take("[")) return new Json(ReadList(depth));
                if (Take("\"")) return new Json(ReadText());
                if (Take("true")) return new Json(true);
                if (Take("false")) return new Json(false);
                if (Take("null")) return Null;
                return new Json(ReadNumber());
            }

            Dictionary<string, Json> ReadMap(int depth)
            {
                var map = new Dictionary<string, Json>();
                while (!Take("}"))
                {
                    if (map.Count > 0) Require(",");
                    Require("\"");
                    string key = ReadText();
                    Require(":");
                    map[key] = ReadValue(depth + 1);
                }
                return map;
            }

            Json[] ReadList(int depth)
            {
                var list = new List<Json>();
                while (!Take("]"))
                {
                    if (list.Count > 0) Require(",");
                    list.Add(ReadValue(depth + 1));
                }
                return list.ToArray();
            }

            string ReadText()
            {
                var read = new StringBuilder();
                for (char letter = Next(); letter != '"'; letter = Next())
                    read.Append(letter == '\\' ? ReadEscape() : letter);
                return read.ToString();
            }

            char ReadEscape()
            {
                char letter = Next();
                if (letter == 'u')
                {
                    string digits = new string(new[] { Next(), Next(), Next(), Next() });
                    return (char)int.Parse(digits, NumberStyles.AllowHexSpecifier, Invariant);
                }
                int index = "\"\\/bfnrt".IndexOf(letter);
                if (index < 0) throw Expected("an escape");
                return "\"\\/\b\f\n\r\t"[index];
            }

            double ReadNumber()
            {
                int start = at;
                while (at < text.Length && "+-.0123456789eE".IndexOf(text[at]) >= 0) at++;
                string digits = text.Substring(start, at - start);
                double number;
                if (!double.TryParse(digits, NumberStyles.Float, Invariant, out number))
                    throw Expected("a value");
                return number;
            }

            char Next()
            {
                if (at == text.Length) throw Expected("more text");
                return text[at++];
            }

            bool Take(string word)
            {
                SkipSpace();
                if (string.CompareOrdinal(text, at, word, 0, word.Length) != 0) return false;
                at += word.Length;
                return true;
            }

            void Require(string word)
            {
                if (!Take(word)) throw Expected(word);
            }

            void SkipSpace()
            {
                while (at < text.Length && char.IsWhiteSpace(text[at])) at++;
            }

            FormatException Expected(string what) =>
                new FormatException($"expected {what} at character {at} of the JSON");
        }
    }

    /// <summary>
    /// Sluice's z points towards the viewer, and Unity's away. The two are mirror images, so the
    /// same call converts either way.
    /// </summary>
    public static class Axes
    {
        /// <summary>A position, a velocity or a force. Two numbers are left as they are.</summary>
        public static double[] FlipVector(params double[] vector) =>
            vector.Select((part, axis) => axis == 2 ? -part : part).ToArray();

        /// <summary>A quaternion x, y, z, w, or an axis times an angle.</summary>
        public static double[] FlipRotation(params double[] rotation) =>
            rotation.Select((part, axis) => axis < 2 ? -part : part).ToArray();

        /// <summary>From a quaternion to the axis times an angle that commands take.</summary>
        public static double[] AxisTimesAngle(params double[] quaternion)
        {
            double sine = Math.Sqrt(quaternion.Take(3).Sum(part => part * part));
            double cosine = quaternion[3];
            double angle = 2 * Math.Atan2(cosine < 0 ? -sine : sine, Math.Abs(cosine));
            return quaternion.Take(3).Select(part => sine > 0 ? part * angle / sine : 0).ToArray();
        }

#if UNITY_5_3_OR_NEWER
        public static double[] ToSluice(this UnityEngine.Vector2 v) => new double[] { v.x, v.y };

        public static double[] ToSluice(this UnityEngine.Vector3 v) => FlipVector(v.x, v.y, v.z);

        public static double[] ToSluice(this UnityEngine.Quaternion q) =>
            AxisTimesAngle(FlipRotation(q.x, q.y, q.z, q.w));

        public static UnityEngine.Vector3 ToUnityVector(this double[] vector)
        {
            double[] v = FlipVector(vector);
            double z = v.ElementAtOrDefault(2);
            return new UnityEngine.Vector3((float)v[0], (float)v[1], (float)z);
        }

        public static UnityEngine.Quaternion ToUnityRotation(this double[] quaternion)
        {
            double[] q = FlipRotation(quaternion);
            return new UnityEngine.Quaternion((float)q[0], (float)q[1], (float)q[2], (float)q[3]);
        }
#endif
    }
}
