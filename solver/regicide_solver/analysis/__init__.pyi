from .analyst import Analyst as Analyst
from .results import Analysis as Analysis
from .results import Budget as Budget
from .results import FairPlay as FairPlay
from .results import Medal as Medal
from .results import Verdict as Verdict
