from .analyst import Analyst as Analyst
from .results import Analysis as Analysis
from .results import Budget as Budget
from .results import Conditions as Conditions
from .results import FairPlay as FairPlay
from .results import Games as Games
from .results import Medal as Medal
from .results import Verdict as Verdict
