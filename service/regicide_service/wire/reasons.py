"""reasons.proto: the case for a move."""

from regicide_api.v1 import reasons_pb2
from regicide_service.wire.game import fill_move
from regicide_solver.explanation import Explanation


def fill_explanation(message: reasons_pb2.Explanation, explanation: Explanation) -> None:
    fill_move(message.move, explanation.move)
    if explanation.rival is not None:
        fill_move(message.rival, explanation.rival)
    for reason in explanation.reasons:
        kind = reasons_pb2.ReasonKind.Value(f"REASON_KIND_{reason.kind.name}")
        message.reasons.add(kind=kind, sentence=reason.sentence, chance=reason.chance)
