// Usage: Checks.exe CHECK [URL WORLD TOKEN]
// The C# half of csharp.test.ts. It runs in a culture that writes 0,5 and has its own minus sign.

using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using Sluice;
using UnityEngine;

static class Checks
{
    static void Main(string[] args)
    {
        var culture = (CultureInfo)CultureInfo.InvariantCulture.Clone();
        culture.NumberFormat.NumberDecimalSeparator = ",";
        culture.NumberFormat.NegativeSign = "\u2212";
        CultureInfo.DefaultThreadCurrentCulture = CultureInfo.CurrentCulture = culture;

        var check = typeof(Checks).GetMethod(args[0]);
        if (args.Length == 1) check.Invoke(null, null);
        else
            using (var client = new Client(args[1], args[2], args.ElementAtOrDefault(3)))
                check.Invoke(null, new object[] { client });
    }

    public static void Documents()
    {
        object[] list = { 0.1f, -2.5, -3L, 1.5m, true, null };
        var map = new Map { ["a"] = list, ["b"] = "" };
        Same("{\"a\":[0.1,-2.5,-3,1.5,true,null],\"b\":\"\"}", Json.Write(map));
        Same("é\n/\U0001F30A", Json.Parse("\"\\u00e9\\n\\/\\ud83c\\udf0a\"").Text);
        Same(-0.0025, Json.Parse(" { \"x\" : [ {}, [], -2.5e-3 ] } ")["x"][2].Number);
        Same(true, Json.Parse("[1]")[3]["missing"].IsNull);

        var random = new Random(1);
        for (int round = 0; round < 1000; round++)
        {
            double number = (random.NextDouble() - 0.5) * Math.Pow(10, random.Next(-30, 30));
            string text = new string(new char[8].Select(_ => (char)random.Next(200)).ToArray());
            Json back = Json.Parse(Json.Write(new object[] { number, text }));
            Same(number, back[0].Number);
            Same(text, back[1].Text);
        }

        string deep = new string('[', 100000);
        string[] malformed = { "", "[1,]", "[1 2]", "{\"a\"}", "\"\\x\"", "\"a", "1 1", deep };
        foreach (string bad in malformed) Thrown<FormatException>(() => Json.Parse(bad));
        foreach (object bad in new object[] { double.NaN, float.PositiveInfinity, new Vector3() })
            Thrown<ArgumentException>(() => Json.Write(bad));
    }

    public static void Commands(Client client)
    {
        Same("unavailable", Refusal(client.Send(new Command("step"))));
        client.After = -1;
        Thrown<ArgumentException>(() => client.Connect());
        client.After = null;
        int mainThread = Thread.CurrentThread.ManagedThreadId;
        var events = new List<WorldEvent>();
        client.EventReceived += happened =>
        {
            Same(mainThread, Thread.CurrentThread.ManagedThreadId);
            events.Add(happened);
        };
        Json change = null;
        client.Changed += message => change = message;
        client.Subscribe(60);
        client.Connect().Wait();

        var open = new Command("valve") { ["name"] = "tap", ["opening"] = 1 };
        Same(1.0, client.SendAll(open, new Command("step")).Result[0]["tick"].Number);
        double?[] inks = client.Sample("ink", new[] { 0.5, 0.5 }, new[] { 1.9, 0.5 }).Result;
        Near(new[] { 1.0, 0 }, inks.Select(ink => ink.Value));
        Same(0, events.Count);
        PollUntil(client, () => events.Count > 0 && client.Summary?.Tick == 1);
        Same("goal", events[0].Trigger);
        Same(true, events[0].Entered && client.Summary.IsEntered("goal"));
        Near(new[] { 1.0 }, new[] { events[0].Probe("ink").Value });
        Same(events[0].Probe("ink"), client.Summary.Probe("ink"));

        const string label = "\"Zoë\" \\ \U0001F30A";
        var values = new Map { ["label"] = label };
        client.Post(new Command("set") { ["name"] = "ink", ["values"] = values });
        PollUntil(client, () => change?["object"]["label"].Text == label);

        var wrong = new Command("valve") { ["name"] = "tap", ["opening"] = 2 };
        Same("invalid_argument", Refusal(client.Send(wrong)));
        Same("invalid_argument", Refusal(client.SendAll(open, wrong)));
        var unreadable = new Command("cursor") { ["name"] = "\0" };
        Same("invalid_argument", Refusal(client.Send(unreadable)));
        Same("invalid_argument", Refusal(client.SendAll(open, unreadable)));
        var huge = new Command("cursor") { ["name"] = new string('x', 1024 * 1024) };
        Same("too_large", Refusal(client.Send(huge)));
        Same("too_large", Refusal(client.SendAll(Enumerable.Repeat(open, 4097).ToArray())));
        SluiceException failure = null;
        client.Failed += error => failure = error;
        client.Post(wrong);
        PollUntil(client, () => failure?.Code == "invalid_argument");

        // Long messages from many threads, with frames among their replies.
        client.Send(new Command("subscribe") { ["fields"] = new[] { "dye" } }).Wait();
        double[][] points = Enumerable.Repeat(new[] { 0.5, 0.68 }, 4096).ToArray();
        var samples = new int[8].Select(_ => Task.Run(() => client.Sample("ink", points)));
        Same(8 * 4096, Task.WhenAll(samples).Result.Sum(sample => sample.Length));
    }

    public static void Mirror(Client client)
    {
        // In Unity a quarter turn about y takes z to x. In Sluice's axes that is -z to x.
        float half = (float)Math.Sqrt(0.5);
        Near(new[] { 0, -Math.PI / 2, 0 }, new Quaternion(0, half, 0, half).ToSluice());
        Near(new[] { 0, -Math.PI / 2, 0 }, new Quaternion(0, -half, 0, -half).ToSluice());
        Near(new double[3], new Quaternion(0, 0, 0, 1).ToSluice());
        Near(new[] { 1.0, 2, -3 }, new Vector3(1, 2, 3).ToSluice());

        client.Subscribe(60);
        client.Connect().Wait();
        double[] center = new Vector3(0.5f, 0.6f, -0.3f).ToSluice();
        var raft = new Map
        {
            ["type"] = "body",
            ["density"] = 500,
            ["sphere"] = new Map { ["center"] = center, ["radius"] = 0.15 },
            ["rotation"] = new Quaternion(0.1f, -0.5f, 0.7f, 0.5f).ToSluice(),
        };
        var put = new Command("put") { ["name"] = "raft", ["object"] = raft };
        client.SendAll(put, new Command("step")).Wait();
        PollUntil(client, () => client.Summary?.Tick == 1);
        Vector3 at = client.Summary.Position("raft").ToUnityVector();
        Quaternion turn = client.Summary.Rotation("raft").ToUnityRotation();
        Near(new[] { 0.5, 0.6, -0.3 }, new double[] { at.x, at.y, at.z });
        Near(new[] { 0.1, -0.5, 0.7, 0.5 }, new double[] { turn.x, turn.y, turn.z, turn.w });
    }

    /// <summary>Prints what it is handed, until it is refused.</summary>
    public static void Listen(Client client)
    {
        bool isRefused = false;
        string after = Environment.GetEnvironmentVariable("AFTER");
        if (after != null) client.After = long.Parse(after);
        client.Patience = TimeSpan.FromSeconds(4);
        client.EventReceived += happened => Console.WriteLine($"event {happened.Seq}");
        client.SummaryReceived += summary => Console.WriteLine($"tick {summary.Tick}");
        client.Failed += error => Console.WriteLine($"failed {error.Code}");
        client.AvailabilityChanged += _ => Console.WriteLine($"available {client.IsAvailable}");
        client.StatusChanged += status =>
        {
            Console.WriteLine($"{status} {client.Hello?["player"].Text}");
            isRefused = status == Status.Refused;
        };
        client.Subscribe(60);
        client.Connect();
        PollUntil(client, () => isRefused);
    }

    public static void Refused(Client client) => Console.WriteLine(Refusal(client.Connect()));

    static void PollUntil(Client client, Func<bool> isDone)
    {
        for (client.Poll(); !isDone(); client.Poll()) Thread.Sleep(10);
    }

    static string Refusal(Task task) => Thrown<SluiceException>(task.GetAwaiter().GetResult).Code;

    static T Thrown<T>(Action action) where T : Exception
    {
        try
        {
            action();
        }
        catch (T error)
        {
            return error;
        }
        throw new Exception($"no {typeof(T)} was thrown");
    }

    static void Same(object expected, object actual)
    {
        if (!Equals(expected, actual))
            throw new Exception($"expected {expected}, and got {actual}");
    }

    static void Near(double[] expected, IEnumerable<double> actual)
    {
        Same(expected.Length, actual.Count());
        if (!expected.Zip(actual, (a, b) => Math.Abs(a - b) < 0.01).All(isNear => isNear))
            throw new Exception($"expected {Json.Write(expected)}, and got {Json.Write(actual)}");
    }
}
