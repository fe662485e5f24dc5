import heropoint
from bench.measure import EXAMPLES, costs, fastest
from heropoint.importers import party_xlsx, read_characters


def table(rows):
    heading, *party = (EXAMPLES / "party.csv").read_text(encoding="utf-8").splitlines()
    return "\n".join(
        [heading, *(f"{number} {party[number % len(party)]}" for number in range(rows))]
    ).encode()


def run():
    rules = heropoint.load_rules("lovecraftian-traveller")

    def sheets(data):
        return [each.sheet for each in read_characters(data, "party", rules).characters]

    tables = [table(5000), table(500)]
    for kind, (large, small) in {
        "CSV": tables,
        "xlsx": [party_xlsx(sheets(each)) for each in tables],
    }.items():
        many, few = fastest(lambda large=large: sheets(large), lambda small=small: sheets(small))
        costs(f"import 5,000 rows of {kind}", many, "500 rows", few, 12)
