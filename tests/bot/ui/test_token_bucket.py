from bot.ui.token_bucket import TokenBucket


def test_an_allowance_runs_out_and_refills_only_to_its_cap(monkeypatch):
    now = 0
    monkeypatch.setattr("bot.ui.token_bucket.monotonic", lambda: now)
    allowance = TokenBucket(per_second=2, most_saved=5)
    spent = []
    for now in (0, 1, 100):  # noqa: B007
        granted = sum(allowance.spend() for _ in range(10))
        spent.append(granted)
    assert spent == [5, 2, 5]
