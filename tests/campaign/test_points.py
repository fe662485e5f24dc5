"""Hero points: earning, spending, and the ledger."""

from support import note_ids, refused


def test_a_natural_20_leaves_its_choice_open_until_the_player_makes_it(game):
    check = game.roll("mara", "search", 20, dc=15)
    game.do("EndEvening")
    assert [each.id for each in game.view(game.player("mara")).rewards()] == [check.id]
    assert game.points("mara") == 1
    assert game.choose(check, "take-point", by="mara").about.choices == ()
    assert (game.points("mara"), game.view(game.player("mara")).rewards()) == (2, [])
    with refused("already chosen take-point"):
        game.choose(check, "exemplary")


def test_exemplary_earns_no_point(game):
    assert note_ids(game.choose(game.roll("mara", "search", 20), "exemplary").about) == ["exemplary"]
    assert game.points("mara") == 1


def test_a_point_is_never_taken_for_nothing(game):
    check = game.roll("mara", "search", 8, dc=15)
    assert game.choose(check, "boost", by="mara").about.grade == "success"
    with refused("has 0 hero points"):
        game.choose(check, "boost")
    assert (game.points("mara"), game.now(check).check.total) == (0, 15)


def test_a_point_can_be_spent_before_the_roll(game):
    assert game.roll("enzo", "climb", 1, dc=5, spend=["nullify", "boost"]).grade == "success"
    assert game.points("enzo") == 0


def test_a_consequence_goes_with_its_cause(game):
    check = game.roll("mara", "search", 1, dc=25)
    with refused("Nullify that first"):
        game.choose(check, "boost")
    assert (note_ids(check), note_ids(game.choose(check, "nullify").about)) == (["dangerous"], ["nullify"])


def test_a_boost_is_refused_where_the_ruling_has_fixed_the_failure(game):
    game.do("ChangeRules", rulings={"nullified": "failure"})
    check = game.roll("enzo", "climb", 1, dc=5, spend=["nullify"])
    with refused("wasted"):
        game.choose(check, "boost")


def test_the_point_from_an_unasked_check_waits_for_the_gm(game):
    game.do("Configure", real_dice=True)
    check = game.roll("mara", "search", 20, by="mara")
    assert (check.asked, game.choose(check, "take-point", by="mara").about.awaiting_gm) == (
        False,
        "take-point",
    )
    assert (game.points("mara"), [each.id for each in game.view().rewards()]) == (1, [check.id])
    game.choose(check, "take-point")
    assert (game.points("mara"), game.now(check).check.awaiting_gm) == (2, None)


def test_players_spend_on_their_own_checks_of_this_evening_and_the_gm_on_any(game):
    check = game.roll("enzo", "spot", 5, dc=15)
    with refused("not your check"):
        game.choose(check, "boost", by="mara")
    game.do("EndEvening")
    with refused("evening is over"):
        game.choose(check, "boost", by="enzo")
    assert game.choose(check, "boost").about.total == 6


def test_a_player_can_spend_on_an_old_check_that_was_just_revealed(game):
    check = game.roll("enzo", "spot", 5, dc=15, audience="blind")
    game.do("EndEvening")
    game.do("Reveal", id=check.id)
    assert game.choose(check, "boost", by="enzo").about.total == 6


def test_the_gm_awards_and_removes_points_but_never_below_zero(game):
    game.do("Award", character="mara", amount=2)
    game.do("Award", character="mara", amount=-3)
    with refused("has 0 hero points"):
        game.do("Award", character="mara", amount=-1)
    with refused("Only the GM"):
        game.do("Award", by="mara", character="mara")


def test_the_ledger_ties_every_point_to_its_check(game):
    earned, spent = game.roll("mara", "search", 20), game.roll("mara", "spot", 3, dc=15)
    game.choose(earned, "take-point")
    game.choose(spent, "boost")
    lines = game.view().ledger("mara")
    assert [(line.change, line.check) for line in lines] == [(1, None), (1, earned.id), (-1, spent.id)]


def test_editing_a_sheet_cannot_mint_points(game):
    game.do(
        "EditCharacter",
        by="mara",
        character="mara",
        sheet={"name": "Mara Voss", "resources": {"hero_points": 9}},
    )
    with refused("through the ledger"):
        game.do("EditCharacter", by="mara", character="mara", changes={"Resources": {"hero_points": 9}})
    assert game.points("mara") == 1
