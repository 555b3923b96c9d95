"""Write the API's JSON form as TypeScript declarations, which `tsc` checks the page against."""

from pathlib import Path

from regicide_web.export.api_types import declarations

TARGET = Path(__file__).resolve().parent.parent / "web" / "types" / "api.d.ts"

if __name__ == "__main__":
    TARGET.write_text(declarations(), encoding="utf-8")
