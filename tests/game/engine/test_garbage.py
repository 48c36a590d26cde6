import gc

from game.engine.ui.main_loop import DUE, REST_FRAMES, GarbageCollector


def test_a_full_collection_waits_for_a_screen_at_rest():
    collector = GarbageCollector()
    gc.collect()
    for _ in range(2 * DUE):
        gc.collect(1)
    for frame in range(3 * REST_FRAMES):
        collector.after_frame(moving=frame % REST_FRAMES == REST_FRAMES - 1)
    assert gc.get_count()[2] >= 2 * DUE
    for _ in range(REST_FRAMES):
        collector.after_frame(moving=False)
    assert gc.get_count()[2] < DUE
