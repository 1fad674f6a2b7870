from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from emperor_site import limits
from emperor_site.addresses import address_of


class Writes(BaseThrottle):
    def allow_request(self, request: Request, view: object) -> bool:
        if request.method not in SAFE_METHODS and request.user.is_authenticated:
            limits.WRITES.spend(request.user.pk)
        return True


class CostlyReads(BaseThrottle):
    def allow_request(self, request: Request, view: object) -> bool:
        limits.COSTLY_READS.spend(address_of(request))
        return True
