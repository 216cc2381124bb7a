import itertools
import threading
from unittest import mock

import numpy as np
import sluice
from serving import PATIENCE_SECONDS, POND, SECRET, ServedTest, turn_dial


def take_seqs(events, count):
    return [event.seq for event in itertools.islice(events, count)]


class Events(ServedTest):
    def test_they_start_at_the_call_or_after_a_seq(self):
        world = self.pond()
        turn_dial(world, 2)
        new = world.events(timeout=PATIENCE_SECONDS)
        turn_dial(world, 1)
        event = next(new)
        self.assertEqual((event.seq, event.tick, event.value), (3, 3, 1))
        self.assertEqual((event.trigger, event.edge), ("high", "enter"))
        self.assertEqual(take_seqs(world.events(after=1, timeout=PATIENCE_SECONDS), 2), [2, 3])
        self.assertEqual(world.past_events(after=2), [event])
        self.assertEqual([each.edge for each in world.past_events()], ["enter", "exit", "enter"])

    def test_none_is_missed_or_repeated_through_restarts_and_crashes(self):
        world = self.pond()
        events = world.events(timeout=PATIENCE_SECONDS)
        seqs = []
        with self.assertLogs("sluice", "WARNING"):
            for abruptly in (False, True, False):
                self.server.stop(abruptly=abruptly)
                self.server.start()
                turn_dial(world, 4)
                seqs += take_seqs(events, 3)
            seqs += take_seqs(events, 3)
        self.assertEqual(seqs, list(range(1, 13)))

    def test_the_iterator_waits_for_a_server_that_is_down(self):
        world = self.pond()
        events = world.events(timeout=0.3)
        self.server.stop()
        with self.assertLogs("sluice", "WARNING") as logged, self.assertRaises(TimeoutError):
            next(events)
        self.assertEqual(len(logged.output), 1)

        events.timeout = PATIENCE_SECONDS
        restart = threading.Thread(target=lambda: (self.server.start(), turn_dial(world, 1)))
        restart.start()
        self.addCleanup(restart.join)
        self.assertEqual(next(events).seq, 1)

    def test_an_outage_of_a_cluster_is_logged_and_passed_over(self):
        world = self.pond()
        events = world.events(timeout=PATIENCE_SECONDS)
        turn_dial(world, 1)
        said = [{"type": "service", "available": flag, "message": "away"} for flag in (True, False)]
        receive = sluice.session.Session.receive

        def interpose(session, deadline):
            return said.pop() if said else receive(session, deadline)

        with mock.patch.object(sluice.session.Session, "receive", interpose):
            with self.assertLogs("sluice", "WARNING") as logged:
                self.assertEqual(next(events).seq, 1)
        self.assertEqual(logged.output, ["WARNING:sluice:Waiting for the world: away"])

    def test_a_gap_is_raised_and_the_events_then_go_on(self):
        triggers = {f"t{index}": POND["objects"]["high"] for index in range(999)}
        scene = {**POND, "objects": {**POND["objects"], **triggers}}
        world = self.client.create("pond", scene, paused=True)
        turn_dial(world, 5)
        next(world.events(after=4999, timeout=PATIENCE_SECONDS))
        events = world.events(after=3, timeout=PATIENCE_SECONDS)
        with self.assertRaises(sluice.Gap) as caught:
            next(events)
        first = caught.exception.next
        self.assertEqual((caught.exception.after, first), (3, world.past_events()[0].seq))
        self.assertEqual(take_seqs(events, 5001 - first), list(range(first, 5001)))
        self.assert_fails("gap", "after 3", world.past_events, after=3)

    def test_a_server_that_has_forgotten_everything_is_a_gap(self):
        server = self.serve("--ephemeral")
        client = sluice.connect(server.url, self.token)
        world = client.create("pond", POND, paused=True)
        events = world.events(timeout=PATIENCE_SECONDS)
        turn_dial(world, 3)
        self.assertEqual(take_seqs(events, 3), [1, 2, 3])
        server.stop()
        server.start()
        client.create("pond", POND, paused=True)
        with self.assertLogs("sluice"):
            self.assert_fails("gap", "after 3", next, events)
        turn_dial(world, 1)
        self.assertEqual(next(events).seq, 1)

    def test_a_deletion_a_kick_and_an_expiry_end_it(self):
        world = self.pond()
        kicked = self.connect_as("view", player="red").world("pond")
        events = kicked.events(timeout=PATIENCE_SECONDS)
        world.kick("red")
        self.assert_fails("permission_denied", "kicked", next, events)
        self.assert_fails("permission_denied", "kick", kicked.events)

        with self.assertRaises(sluice.Error) as caught:
            token = sluice.sign_token(SECRET, "view", ttl=1)
            next(sluice.connect(self.server.url, token).world("pond").events())
        self.assertEqual(caught.exception.code, "unauthenticated")

        events = world.events(timeout=PATIENCE_SECONDS)
        world.delete()
        self.assert_fails("not_found", "deleted", next, events)
        self.assert_fails("not_found", "pond", world.events)

    def test_a_closed_stream_has_no_more(self):
        world = self.pond()
        with world.events() as events:
            turn_dial(world, 1)
        self.assertEqual(list(events), [])


class FramesAndSummaries(ServedTest):
    def test_they_go_on_through_a_restart(self):
        world = self.pond()
        frames = world.frames("dye", timeout=PATIENCE_SECONDS)
        summaries = world.summaries(timeout=PATIENCE_SECONDS)
        self.server.stop()
        self.server.start()
        world.step(10)
        with self.assertLogs("sluice"):
            snapshot = next(each for each in frames if each.tick == 10)
            summary = next(each for each in summaries if each.tick == 10)
        np.testing.assert_allclose(snapshot["dye"], world.field("dye"), atol=snapshot.scales["dye"])
        self.assertEqual(summary.probes, world.state().probes)
        self.assertEqual((summary.time, summary.probes["buried"]), (0.2, None))
