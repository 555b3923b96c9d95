from scripts import signature


def test_a_seeded_search_does_the_same_work_and_chooses_the_same_moves():
    advice = "if that is meant, run `python3 scripts/run.py scripts.signature --write`"
    assert signature.measured() == signature.stored(), advice
