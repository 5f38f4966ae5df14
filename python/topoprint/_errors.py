class TopoprintError(Exception):
    """Why a call failed. `code` tells the kind, as in docs/inputs.md."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message
