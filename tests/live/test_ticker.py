import asyncio

from acmotion.live.ticker import Ticker


class CancelledAtTheLastMoment(asyncio.Future):
    def set_result(self, result):
        self.cancel()  # Ctrl-C's handler can do this just after a caller has checked.
        super().set_result(result)


def test_ctrl_c_in_the_middle_of_a_frame_spoils_no_other_waiter():
    async def main():
        loop, ticker, frames, faults = asyncio.get_running_loop(), Ticker(), [], []
        loop.set_exception_handler(lambda _, context: faults.append(context))
        loop.create_future = CancelledAtTheLastMoment
        interrupted = asyncio.create_task(ticker.next_frame())
        await asyncio.sleep(0)
        del loop.create_future
        ticker.add(frames.append)
        for _ in range(3):
            await ticker.next_frame()
        assert (interrupted.cancelled(), faults) == (True, []) and len(frames) >= 3

    asyncio.run(main())
