#define KERNEL(x) !$acc parallel loop present(x)
      SUBROUTINE STEP(A, B, N)                                          STEP0001
      REAL A(N), B(N)
      CHARACTER*20 TITLE
C     acct: ignore queue-race
C$ACC DATA COPY(A)
C$ACC&  CREATE(B)
#ifdef FAST
!$acc kernels loop async(1)
#else
*$acc serial loop
#endif
      DO 10 I = 1, N
	B(I) = A(I) +
     &    F(A)
   10 CONTINUE
      TITLE = 'it''s ! no
     1 comment'
KERNEL(A)
      do20i=1,n
   20 a(i) = 0
c $acc update self(a)
c$acc wait(1)
c$acc end data
      END
